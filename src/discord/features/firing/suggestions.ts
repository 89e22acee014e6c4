import { cellKey, cellName, sameCell } from '../../../game/cell.js';
import { parseCells } from '../../../game/notation.js';
import { other, type Seat } from '../../../game/seat.js';
import { besideOpenHits, untried, type View, volleySize } from '../../../game/view.js';
import { meantMatch } from '../../../service/matches/meant.js';
import type { Context } from '../../answering/context.js';
import { MAX_SUGGESTIONS } from '../../answering/which-match.js';

export async function suggestCells(
  { service, caller, place, reply }: Context,
  typed: string,
  named: string | null,
): Promise<void> {
  const { matches } = await meantMatch(service, caller.id, place, { purpose: 'fire', named });
  const view = matches[0]?.seenBy(caller.id);
  const names = view?.phase === 'battle' ? completions(view, typed) : [];
  await reply.suggest(names.map((name) => ({ name, value: name })));
}

/** Cells beside an unsunk hit come first. In a volley, the cells already typed stay and only the last is completed. */
function completions(view: View<Seat>, typed: string): string[] {
  const target = view.grids[other(view.viewer)];
  const beside = new Set(besideOpenHits(view.rules, target).map(cellKey));
  const open = untried(target).sort(
    (a, b) => Number(beside.has(cellKey(b))) - Number(beside.has(cellKey(a))),
  );
  const text = typed.normalize('NFKC').toUpperCase();
  const [, head = '', last = text] = (volleySize(view) > 1 && /^(.*\d[\s,;]+)(.*)$/.exec(text)) || [];
  const parsed = parseCells(head, view.rules);
  const earlier = parsed.ok ? parsed.value : [];
  if ((head !== '' && !parsed.ok) || earlier.length > volleySize(view)) return [];
  if (earlier.length === volleySize(view)) return [earlier.map(cellName).join(' ')];

  // A cell typed in another script or in words is parsed first, so that the suggestion is the cell that was
  // meant.
  const read = /[^\x20-\x7e]|[A-Z]{3}/.test(last) ? parseCells(last, view.rules) : null;
  const start = read?.ok ? read.value.map(cellName).join('') : last;
  const [letters, digits] = [start.replace(/[^A-Z]/g, ''), start.replace(/\D/g, '')];
  return open
    .filter((cell) => cellName(cell).startsWith(letters) && String(cell.y + 1).startsWith(digits))
    .filter((cell) => !earlier.some((each) => sameCell(each, cell)))
    .slice(0, MAX_SUGGESTIONS)
    .map((cell) => [...earlier, cell].map(cellName).join(' '));
}

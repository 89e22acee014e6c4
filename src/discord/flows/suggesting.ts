import { cellName, sameCell } from '../../game/cell.js';
import { parseCells } from '../../game/notation.js';
import { other, type Seat } from '../../game/seat.js';
import { untried, type View, volleySize } from '../../game/view.js';
import { candidates } from '../../service/lookup.js';
import type { Call } from '../call.js';

export const MAX_SUGGESTIONS = 25;

export async function suggestCells({ service, caller, place, reply }: Call, typed: string): Promise<void> {
  const tables = await candidates(service, caller.id, place, 'fire');
  const views = tables.map((table) => table.seenBy(caller.id)).filter((view) => view !== null);
  const names = new Set(views.flatMap((view) => (view.phase === 'battle' ? completions(view, typed) : [])));
  await reply.suggest([...names].slice(0, MAX_SUGGESTIONS).map((name) => ({ name, value: name })));
}

/** In a volley, the cells already typed stay and only the last is completed. */
function completions(view: View<Seat>, typed: string): string[] {
  const open = untried(view.grids[other(view.viewer)]);
  const text = typed.normalize('NFKC').toUpperCase();
  const [, head = '', last = text] = (volleySize(view) > 1 && /^(.*\d[\s,;]+)(.*)$/.exec(text)) || [];
  const parsed = parseCells(head, view.rules);
  const earlier = parsed.ok ? parsed.value : [];
  if ((head !== '' && !parsed.ok) || earlier.length > volleySize(view)) return [];
  if (earlier.length === volleySize(view)) return [earlier.map(cellName).join(' ')];

  const [letters, digits] = [last.replace(/[^A-Z]/g, ''), last.replace(/\D/g, '')];
  return open
    .filter((cell) => cellName(cell).startsWith(letters) && String(cell.y + 1).startsWith(digits))
    .filter((cell) => !earlier.some((each) => sameCell(each, cell)))
    .map((cell) => [...earlier, cell].map(cellName).join(' '));
}

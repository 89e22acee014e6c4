import { cellKey, cellName, sameCell } from '../../../game/cell.js';
import { MAX_INPUT, parseCells } from '../../../game/notation.js';
import { other, type Seat } from '../../../game/seat.js';
import { tokenise, type Vocabulary } from '../../../game/tokens.js';
import { besideOpenHits, legalAims, type View, volleySize } from '../../../game/view.js';
import { type Weapon, weaponNamed } from '../../../game/weapons.js';
import { meantMatch } from '../../../service/matches/meant.js';
import type { Context } from '../../answering/context.js';
import { MAX_SUGGESTIONS } from '../../answering/which-match.js';
import { sentences } from '../../parts/text.js';
import { vocabularyOf } from '../../parts/vocabulary.js';

export async function suggestCells(
  { service, caller, place, reply, t }: Context,
  typed: string,
  chosen: Weapon | null,
  named: string | null,
): Promise<void> {
  const { matches } = await meantMatch(service, caller.id, place, { purpose: 'fire', named });
  const view = matches[0]?.seenBy(caller);
  // A suggestion replaces all that was typed, so it must repeat a weapon that was.
  const { weapon, rest } = withoutWeapon(typed, vocabularyOf(t));
  const cells = view?.phase === 'battle' ? completions(view, rest, weapon ?? chosen ?? undefined) : [];
  const label = weapon && t(`weapon.${weapon}`);
  await reply.suggest(
    cells.map((cell) => ({ name: sentences(label, cell), value: sentences(weapon, cell) })),
  );
}

/** Cells beside an unsunk hit come first. In a volley, the cells already typed stay and only the last is completed. */
function completions(view: View<Seat>, typed: string, weapon: Weapon | undefined): string[] {
  const target = view.grids[other(view.viewer)];
  const beside = new Set(besideOpenHits(view.rules, target).map(cellKey));
  const open = legalAims(target, weapon).sort(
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

function withoutWeapon(typed: string, vocabulary: Vocabulary): { weapon: Weapon | undefined; rest: string } {
  const tokens = tokenise(typed.slice(0, MAX_INPUT), vocabulary);
  const weapon = tokens.map(({ meaning }) => weaponNamed(meaning)).find(Boolean);
  const others = tokens.filter(({ meaning }) => !weaponNamed(meaning));
  return { weapon, rest: weapon ? others.map(({ value }) => value).join('') : typed };
}

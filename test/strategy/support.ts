import { after } from '../../bench/battles.js';
import { newMatch } from '../../src/game/match.js';
import { parseCells, parsePlacement } from '../../src/game/notation.js';
import { PRESETS } from '../../src/game/rules.js';
import { view } from '../../src/game/view.js';

const FLEET = 'A1 5 H, J3 4 V, D5 3 H, B8 3 V, G9 2 H';

/** A hunter's view of a Classic fleet after the shots named. */
export function hunted(shots, fleet = FLEET) {
  const rules = PRESETS.solo;
  const cells = shots ? parseCells(shots, rules).value : [];
  const match = after(
    newMatch(rules),
    { type: 'accept' },
    { type: 'place', seat: 1, berths: parsePlacement(fleet, rules).value },
    { type: 'ready', seat: 1 },
    ...cells.map((cell) => ({ type: 'fire', seat: 0, cells: [cell] })),
  );
  return view(match, 0);
}

export function finishedFleet(berths, rules = PRESETS.classic) {
  return { rules, vessels: berths.map((berth, slot) => ({ ...berth, slot })) };
}

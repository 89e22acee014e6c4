import { type Area, type Cell, cellKey, cellName, covers } from '../game/cell.js';
import { seatsWithFleets } from '../game/rules.js';
import type { Seat } from '../game/seat.js';
import { hullOf, type Vessel } from '../game/vessel.js';
import { type Grid, untried, type View } from '../game/view.js';
import { vesselTitle } from '../words/game.js';
import { DESCRIBED, type Wordings } from '../words/pictures.js';
import { battleBegan, latestAt } from './latest.js';

/** What a picture of the view shows, as sentences of at most `limit` characters in all. */
export function describe(view: View, limit: number): string {
  // A captain cares most for the enemy's waters, so those come first.
  const seats = seatsWithFleets(view.rules).toSorted(
    (a, b) => Number(a === view.viewer) - Number(b === view.viewer),
  );
  const opening = [
    [DESCRIBED.state(view)],
    ...seats.map((seat) => DESCRIBED.volley(view, seat, latestAt(view, seat))),
    [DESCRIBED.sea(view.rules)],
  ];
  return fit([opening, ...seats.map((seat) => fleetFacts(view, seat))], limit);
}

function fleetFacts(view: View, seat: Seat): Wordings[] {
  const { rules } = view;
  const grid = view.grids[seat];
  const began = battleBegan(view);
  const heading = [DESCRIBED.fleet(view, seat, began)];
  const located = (vessel: Vessel): string =>
    `${vesselTitle(rules, vessel)} ${DESCRIBED.span(hullOf(rules, vessel))}`;
  const besides = (vessels: readonly Vessel[]): string[] =>
    rules.fleet.flatMap((length, slot) => {
      if (vessels.some((vessel) => vessel.slot === slot)) return [];
      const shown = grid.vessels.find((vessel) => vessel.slot === slot);
      return shown ? located(shown) : vesselTitle(rules, { slot, length });
    });

  if (!began) {
    if (view.viewer !== seat) return [heading];
    return [heading, DESCRIBED.placed(grid.vessels.map(located)), DESCRIBED.toPlace(besides(grid.vessels))];
  }
  const sunk = grid.wrecks.map((wreck) => hullOf(rules, wreck));
  const hits = grid.shots.filter(
    ({ cell, outcome }) => outcome === 'hit' && !sunk.some((hull) => covers(hull, cell)),
  );
  return [
    heading,
    DESCRIBED.hits(hits.map((shot) => cellName(shot.cell))),
    DESCRIBED.afloat(besides(grid.wrecks)),
    DESCRIBED.sunk(grid.wrecks.map(located)),
    ...waterFacts(grid),
  ];
}

/** Where there is nothing or, once that is the longer list, where there may be something. */
function waterFacts(grid: Grid): Wordings[] {
  const { waters, shots, cleared } = grid;
  const misses = shots.filter((shot) => shot.outcome === 'miss').map((shot) => shot.cell);
  if (misses.length + cleared.length <= waters.width * waters.height - shots.length - cleared.length) {
    return [
      DESCRIBED.misses(spans(misses), misses.length),
      DESCRIBED.cleared(spans(cleared), cleared.length),
    ];
  }
  const left = untried(grid);
  return [DESCRIBED.untried(spans(left), left.length)];
}

/** Row by row, with neighbours in a row joined. */
function spans(cells: readonly Cell[]): string[] {
  const runs: Area[] = [];
  for (const { x, y } of cells.toSorted((a, b) => cellKey(a) - cellKey(b))) {
    const last = runs.at(-1);
    if (last?.y === y && last.x + last.width === x)
      runs[runs.length - 1] = { ...last, width: last.width + 1 };
    else runs.push({ x, y, width: 1, height: 1 });
  }
  return runs.map(DESCRIBED.span);
}

/** Shortens the longest fact until all of them fit. */
function fit(paragraphs: readonly (readonly Wordings[])[], limit: number): string {
  const facts = paragraphs.map((paragraph) => paragraph.map((wordings) => [...wordings]));
  for (;;) {
    const text = facts
      .map((paragraph) =>
        paragraph
          .map(([first]) => first)
          .filter(Boolean)
          .join(' '),
      )
      .join('\n');
    if (text.length <= limit) return text;
    const [longest] = facts
      .flat()
      .filter((wordings) => wordings.length > 1)
      .sort(([a = ''], [b = '']) => b.length - a.length);
    if (!longest) return text.slice(0, limit);
    longest.shift();
  }
}

import { type Area, type Cell, cellName, columnName } from '../game/cell.js';
import type { Shot } from '../game/match.js';
import type { Rules } from '../game/rules.js';
import { other, type Seat } from '../game/seat.js';
import type { View } from '../game/view.js';
import { counted } from './game.js';

// Every word that is drawn in a picture or describes one. Captains go by their fleets, never by name.

const SIDES = ['Blue', 'Orange'] as const;
const OUTCOMES: Readonly<Record<Shot['outcome'], string>> = { miss: 'miss', hit: 'hit', sunk: 'sunk' };

function hitsAmong(shots: readonly Shot[]): number {
  return shots.filter((shot) => shot.outcome !== 'miss').length;
}

/** As the viewer would call it. */
export function fleetName({ viewer, rules }: View, seat: Seat): string {
  if (rules.waters === 'single') return 'Enemy fleet';
  if (viewer === 'spectator') return `${SIDES[seat]} fleet`;
  return viewer === seat ? 'Your fleet' : 'Enemy fleet';
}

export function captain({ viewer, rules }: View, seat: Seat): string {
  if (viewer !== 'spectator') return viewer === seat ? 'You' : 'The enemy';
  return rules.waters === 'single' ? 'The hunter' : SIDES[seat];
}

/** The font has Latin letters only. */
export const DRAWN = {
  target: 'TARGET',
  winner: 'WINNER',
  victory: 'VICTORY',
  defeat: 'DEFEAT',
  allSunk: 'ALL SUNK!',
  ready: 'READY',
  notReady: 'NOT READY',
  afloat: (count: number): string => (count > 0 ? `${count} AFLOAT` : 'ALL SUNK'),
  toPlace: (count: number): string => (count > 0 ? `${count} TO PLACE` : 'ALL PLACED'),
  tally: (shots: number, hits: number): string =>
    `${shots === 1 ? 'SHOT' : 'SHOTS'} · ${counted(hits, 'HIT', 'HITS')}`,
  volley(shots: readonly Shot[]): string {
    const [shot] = shots;
    if (!shot || shots.length > 1) return `${hitsAmong(shots)} OF ${shots.length} HIT`;
    return `${cellName(shot.cell)}  ${OUTCOMES[shot.outcome].toUpperCase()}${shot.outcome === 'miss' ? '' : '!'}`;
  },
};

/** A fact in full, then in ever fewer words for when room is short. The last is never long. */
export type Wordings = readonly string[];

/** Under a heading, all of the items, or the last few, or only how many. */
function listed(heading: string, items: readonly string[], count = items.length): Wordings {
  if (items.length === 0) return [''];
  const shorter = [24, 8].filter((most) => most < items.length);
  return [
    `${heading}: ${items.join(', ')}.`,
    ...shorter.map((most) => `${heading}: ${count}, including ${items.slice(-most).join(', ')}.`),
    `${heading}: ${count} in all.`,
  ];
}

export const DESCRIBED = {
  span: ({ x, y, width, height }: Area): string =>
    width * height === 1
      ? cellName({ x, y })
      : `${cellName({ x, y })} to ${cellName({ x: x + width - 1, y: y + height - 1 })}`,
  sea: ({ size }: Rules): string => `Columns A to ${columnName(size - 1)}, rows 1 to ${size}.`,
  state(view: View): string {
    const { phase, ending, turn, rules, viewer } = view;
    if (ending?.winner === null) return 'The match was called off.';
    if (ending && rules.waters === 'single') return 'The hunt is over.';
    if (ending) return `${captain(view, ending.winner)} won.`;
    if (phase !== 'battle') return 'The battle has not begun.';
    if (viewer !== 'spectator') return viewer === turn ? 'Your turn.' : 'The enemy fires next.';
    return `${captain(view, turn)} fires next.`;
  },
  volley(view: View, owner: Seat, shots: readonly Shot[]): Wordings {
    if (shots.length === 0) return [''];
    const who = `${captain(view, other(owner))} last fired`;
    return [
      `${who} at ${shots.map((shot) => `${cellName(shot.cell)}, ${OUTCOMES[shot.outcome]}`).join('; ')}.`,
      `${who} ${counted(shots.length, 'shot')}, ${counted(hitsAmong(shots), 'hit')}.`,
    ];
  },
  fleet(view: View, seat: Seat, began: boolean): string {
    const { waters, afloat, shots, ready } = view.grids[seat];
    const half =
      view.rules.waters === 'halves'
        ? `, columns ${columnName(waters.x)} to ${columnName(waters.x + waters.width - 1)}`
        : '';
    const state = began
      ? `${afloat} of ${view.rules.fleet.length} afloat after ${counted(shots.length, 'shot')}`
      : `${ready ? '' : 'not '}ready`;
    return `${fleetName(view, seat)}${half}: ${state}.`;
  },
  placed: (vessels: readonly string[]): Wordings => listed('Placed', vessels),
  toPlace: (vessels: readonly string[]): Wordings => listed('To place', vessels),
  afloat: (vessels: readonly string[]): Wordings => listed('Afloat', vessels),
  sunk: (vessels: readonly string[]): Wordings => listed('Sunk', vessels),
  hits: (cells: readonly string[]): Wordings => listed('Hits on vessels still afloat', cells),
  misses: (spans: readonly string[], count: number): Wordings => listed('Misses', spans, count),
  cleared: (spans: readonly string[], count: number): Wordings => listed('Only water', spans, count),
  untried: (spans: readonly string[], count: number): Wordings => listed('Not yet tried', spans, count),
};

export const CHARTED = {
  rating: 'RATING',
  unrated: 'NO RATED MATCHES YET',
  matches: (count: number): string => (count === 1 ? 'FIRST MATCH' : `LAST ${count} MATCHES`),
  heat: 'WHERE YOU PLACE',
  heatKey: 'BRIGHTER IS LIKELIER',
  race: 'HITS, SHOT BY SHOT',
  expected: 'EXPECTED',
  sinking: 'SINKING',
  ratingAlt(ratings: readonly number[]): string {
    const [first, last] = [ratings[0], ratings.at(-1)];
    if (first === undefined || last === undefined) return 'No rated matches yet.';
    const [from, to, low, high] = [first, last, Math.min(...ratings), Math.max(...ratings)].map(Math.round);
    if (ratings.length === 2) return `Rating over one match: from ${from} to ${to}.`;
    return `Rating over the last ${ratings.length - 1} matches: from ${from} to ${to}. Lowest ${low}, highest ${high}.`;
  },
  heatAlt: (cells: readonly { cell: Cell }[]): string =>
    `A heat map of where you tend to place. Likeliest: ${cells.map(({ cell }) => cellName(cell)).join(', ')}.`,
  raceAlt: 'A chart of hits, shot by shot, beside the hits expected from the cells chosen.',
  runnerAlt: (who: string, shots: number, hits: number, expected: number): string =>
    `${who}: ${counted(hits, 'hit')} in ${counted(shots, 'shot')}, ${expected.toFixed(1)} expected.`,
  replayAlt: (shots: number): string => `A replay of all ${counted(shots, 'shot')}, with every vessel shown.`,
};

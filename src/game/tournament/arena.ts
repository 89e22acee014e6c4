import type { Random } from '../random.js';
import { type BySeat, bySeat, other, SEATS } from '../seat.js';
import { type Contender, type Format, isPlayable, newPairing, type Pairing, type Place } from './format.js';

const POINTS = { win: 3, cheapWin: 1, lossToTheLastShot: 1 };
const SCORING_WINS = 3;
/** How long two captains who have just met both wait for someone else, in milliseconds. */
const PATIENCE = 30_000;

/** Captains play one match after another, each against whoever is free and nearest in points. */
export const ARENA: Format = {
  minEntrants: 0,
  maxEntrants: 100,
  usual: { minutes: 30, mode: 'arsenal', pace: 'blitz' },
  eliminates: false,
  isDropIn: true,
  standings: arenaStandings,

  due(pairings, contenders, random) {
    const kept = pairings.map((pairing) => unlessDeserted(pairing, contenders));
    return [...kept, ...pairUp(kept, contenders, random)];
  },

  record(pairings, position, { how, winner, fought }) {
    const pairing = pairings[position];
    if (!pairing || !isPlayable(pairing)) return pairings;
    return pairings.with(position, { ...pairing, settled: true, how, winner, fought });
  },

  champions: (pairings) =>
    arenaStandings(pairings).flatMap(({ number, place, points }) =>
      place === 1 && points > 0 ? number : [],
    ),
};

/** A captain who leaves after being paired, but before their match opens, counts as a no-show. */
function unlessDeserted(pairing: Pairing, contenders: readonly Contender[]): Pairing {
  if (pairing.settled) return pairing;
  const present = SEATS.filter((side) => contenders.some(({ number }) => number === pairing.sides[side]));
  return present.length === 2
    ? pairing
    : { ...pairing, settled: true, how: 'no-show', winner: present[0] ?? null };
}

/** What each side scored in each pairing. Only three wins against one opponent score, and a no-show is one. */
export function scoresOf(pairings: readonly Pairing[]): BySeat<number>[] {
  const winsAgainst = new Map<string, number>();
  return pairings.map(({ sides, winner, how, fought }) => {
    if (winner === null) return [0, 0];
    const pair = `${sides[winner]} ${sides[other(winner)]}`;
    const earlier = winsAgainst.get(pair) ?? 0;
    winsAgainst.set(pair, earlier + 1);
    const won = how === 'sunk' || fought ? POINTS.win : POINTS.cheapWin;
    const lost = how === 'sunk' ? POINTS.lossToTheLastShot : 0;
    return bySeat((side) => (side !== winner ? lost : earlier < SCORING_WINS ? won : 0));
  });
}

function totalsOf(pairings: readonly Pairing[]): Map<number, number> {
  const totals = new Map<number, number>();
  const scores = scoresOf(pairings);
  for (const [position, { sides, struck }] of pairings.entries()) {
    for (const side of SEATS) {
      const number = sides[side];
      if (number !== null && !struck[side])
        totals.set(number, (totals.get(number) ?? 0) + (scores[position]?.[side] ?? 0));
    }
  }
  return totals;
}

export function arenaStandings(
  pairings: readonly Pairing[],
  entrants: readonly { number: number; left?: boolean }[] = [],
): Place[] {
  const unscored = entrants.filter(({ left }) => !left).map(({ number }) => [number, 0] as const);
  const totals = new Map([...unscored, ...totalsOf(pairings)]);
  const best = [...totals].sort(([a, ofA], [b, ofB]) => ofB - ofA || a - b);
  return best.map(([number, points]) => ({
    number,
    place: best.findIndex(([, each]) => each === points) + 1,
    points,
  }));
}

/** A captain who wants a match and is in none. */
interface Seeker {
  readonly number: number;
  readonly waited: number;
  readonly points: number;
  readonly lastOpponent: number | null;
  /** Whether their last opponent never placed a fleet. */
  readonly wasStoodUp: boolean;
}

/** The seekers in the order that they choose in: those who were stood up, and then the longest waiting. */
function queueOf(pairings: readonly Pairing[], contenders: readonly Contender[]): Seeker[] {
  const totals = totalsOf(pairings);
  const seekers = contenders.flatMap(({ number, waited }): Seeker[] => {
    const last = pairings.findLast(({ sides }) => sides.includes(number));
    if (waited === null || (last && !last.settled)) return [];
    const side = last?.sides[0] === number ? 0 : 1;
    // Someone whose results were struck comes back as a newcomer, whom nobody has just met.
    const lastOpponent = last && !last.struck.includes(true) ? last.sides[other(side)] : null;
    const wasStoodUp = last?.how === 'no-show' && last.winner === side;
    return [{ number, waited, points: totals.get(number) ?? 0, lastOpponent, wasStoodUp }];
  });
  return seekers.sort((a, b) => Number(b.wasStoodUp) - Number(a.wasStoodUp) || b.waited - a.waited);
}

function haveJustMet(a: Seeker, b: Seeker): boolean {
  return a.lastOpponent === b.number || b.lastOpponent === a.number;
}

function pairUp(pairings: readonly Pairing[], contenders: readonly Contender[], random: Random): Pairing[] {
  const free = new Set(queueOf(pairings, contenders));
  const made: Pairing[] = [];
  const pairThoseWho = (mayMeet: (a: Seeker, b: Seeker) => boolean): void => {
    for (const seeker of free) {
      const gap = ({ points }: Seeker): number => Math.abs(points - seeker.points);
      const [nearest] = [...free]
        .filter((each) => each !== seeker && mayMeet(seeker, each))
        .sort((a, b) => gap(a) - gap(b));
      if (!nearest) continue;
      free.delete(seeker);
      free.delete(nearest);
      made.push(newPairing(0, [seeker.number, nearest.number], random));
    }
  };
  pairThoseWho((a, b) => !haveJustMet(a, b));
  pairThoseWho((a, b) => Math.min(a.waited, b.waited) >= PATIENCE);
  return made;
}

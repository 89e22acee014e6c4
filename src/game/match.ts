import type { Cell } from './cell.js';
import type { Rules } from './rules.js';
import { type BySeat, bySeat, other, type Seat, withSeat } from './seat.js';
import type { Vessel } from './vessel.js';
import { STARTING_CHARGES, WEAPONS, type Weapon } from './weapons.js';

export const PHASES = ['challenge', 'placement', 'battle', 'over'] as const;
export type Phase = (typeof PHASES)[number];

export const WIN_REASONS = ['sunk', 'resigned', 'timeout'] as const;
export const CANCEL_REASONS = [
  'declined',
  'withdrawn',
  'unanswered',
  'unplaced',
  'unfired',
  'lapsed',
  'moderated',
] as const;
type WinReason = (typeof WIN_REASONS)[number];
export type CancelReason = (typeof CANCEL_REASONS)[number];

export type Ending =
  | { readonly reason: WinReason; readonly winner: Seat }
  | { readonly reason: CancelReason; readonly winner: null };

export type Shot =
  | { readonly cell: Cell; readonly outcome: 'miss' | 'hit' }
  | { readonly cell: Cell; readonly outcome: 'sunk'; readonly wreck: Vessel };

/** What one captain fired in one move: a single shot, a salvo, or a weapon's shots. */
export interface Volley {
  readonly seat: Seat;
  readonly shots: readonly Shot[];
  /** A weapon's volley has both of these, and any other has neither. The aim need not be among the shots. */
  readonly weapon?: Weapon;
  readonly aim?: Cell;
}

/** The whole truth, secrets included. Nothing that a player sees is made from it: see `view`. */
export interface Match {
  readonly rules: Rules;
  readonly phase: Phase;
  readonly fleets: BySeat<readonly Vessel[]>;
  readonly ready: BySeat<boolean>;
  readonly volleys: readonly Volley[];
  readonly ending: Ending | null;
}

/** Events record outcomes rather than requests, so replaying them needs no randomness. */
export type MatchEvent =
  | { readonly type: 'accepted' }
  | { readonly type: 'arranged'; readonly seat: Seat; readonly vessels: readonly Vessel[] }
  | { readonly type: 'readied'; readonly seat: Seat }
  | { readonly type: 'unreadied'; readonly seat: Seat }
  | { readonly type: 'fired'; readonly volley: Volley }
  | { readonly type: 'ended'; readonly ending: Ending };

export function newMatch(rules: Rules): Match {
  // A lone hunter has no fleet to place.
  const ready = [rules.waters === 'single', false] as const;
  return { rules, phase: 'challenge', fleets: [[], []], ready, volleys: [], ending: null };
}

export function evolve(match: Match, event: MatchEvent): Match {
  switch (event.type) {
    case 'accepted':
      return { ...match, phase: match.ready.every(Boolean) ? 'battle' : 'placement' };
    case 'arranged':
      return { ...match, fleets: withSeat(match.fleets, event.seat, event.vessels) };
    case 'readied': {
      const ready = withSeat(match.ready, event.seat, true);
      const beginsBattle = match.phase === 'placement' && ready.every(Boolean);
      return { ...match, ready, phase: beginsBattle ? 'battle' : match.phase };
    }
    case 'unreadied':
      return { ...match, ready: withSeat(match.ready, event.seat, false) };
    case 'fired':
      return { ...match, volleys: [...match.volleys, event.volley] };
    case 'ended':
      return { ...match, phase: 'over', ending: event.ending };
  }
}

export function isBeforeBattle({ phase }: Pick<Match, 'phase'>): boolean {
  return phase === 'challenge' || phase === 'placement';
}

/** Who fires next. */
export function turnOf({ rules, volleys }: Pick<Match, 'rules' | 'volleys'>): Seat {
  const last = volleys.at(-1);
  if (!last || rules.waters === 'single') return 0;
  const firesAgain = rules.turn === 'until-miss' && hitsAShip(last);
  return firesAgain ? last.seat : other(last.seat);
}

export function shotsBy(volleys: readonly Volley[], seat: Seat): Shot[] {
  const shots: Shot[] = [];
  for (const volley of volleys) if (volley.seat === seat) shots.push(...volley.shots);
  return shots;
}

export function wrecksAmong(shots: readonly Shot[]): Vessel[] {
  return shots.filter((shot) => shot.outcome === 'sunk').map((shot) => shot.wreck);
}

export function hitsAShip({ shots }: Pick<Volley, 'shots'>): boolean {
  return shots.some((shot) => shot.outcome !== 'miss');
}

/**
 * Whether each of a seat's shots hit, for the rules and records that count shots. A weapon counts as
 * one shot, however many cells it fired at.
 */
export function attemptsBy(volleys: readonly Volley[], seat: Seat): boolean[] {
  return volleys
    .filter((volley) => volley.seat === seat)
    .flatMap((volley) =>
      volley.weapon ? hitsAShip(volley) : volley.shots.map(({ outcome }) => outcome !== 'miss'),
    );
}

/** How many of a seat's moves hit nothing. */
export function missesBy(volleys: readonly Volley[], seat: Seat): number {
  return volleys.filter((volley) => volley.seat === seat && !hitsAShip(volley)).length;
}

/** Charges follow from the volleys, so they are never stored. Rules without weapons have none. */
export function chargesOf({ rules, volleys }: Pick<Match, 'rules' | 'volleys'>): BySeat<number> {
  return bySeat((seat) => {
    if (!rules.weapons) return 0;
    const spent = volleys.reduce(
      (sum, volley) => sum + (volley.seat === seat && volley.weapon ? WEAPONS[volley.weapon].cost : 0),
      0,
    );
    return STARTING_CHARGES[seat] + missesBy(volleys, seat) - spent;
  });
}

import { apply, type Step } from '../../game/engine.js';
import { newMatch } from '../../game/match.js';
import { type Random, seededRandom } from '../../game/random.js';
import type { Refusal } from '../../game/refusal.js';
import { ok, type Result, refuse } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { Vessel } from '../../game/vessel.js';
import type { Db } from '../../store/database/index.js';
import type { DiscordVenue, Kind, SeatHolder, Venue } from '../../store/record.js';
import { isHunt, isSamePlace, type MatchHandle } from '../handle.js';
import type { Changed } from '../refusal.js';
import { seatOf } from '../seats.js';
import type { Caller, Service } from '../service.js';
import { admitGame, type Denial, lockedMatchesOf } from './admission.js';
import { type Admission, change } from './change.js';
import { openMatch } from './opening.js';

export interface HiddenFleet {
  /** The rules, whose waters must be `single`. */
  readonly rules: Rules;
  /** The seed is never stored, because it gives the fleet away. */
  readonly seed?: number | undefined;
}

/** Where a hidden fleet lies: at random, or as given. */
export type Hiding = { readonly random: Random } | { readonly vessels: readonly Vessel[] };

/** A hunt that is ready for its first shot. */
export function newHunt(rules: Rules, hiding: Hiding): Result<Step, Refusal> {
  return apply(
    newMatch(rules),
    { type: 'accept' },
    'random' in hiding ? { type: 'fill', seat: 1, ...hiding } : { type: 'restore', seat: 1, ...hiding },
    { type: 'ready', seat: 1 },
  );
}

export function startSolo(
  service: Service,
  caller: Caller,
  venue: DiscordVenue,
  fleet: HiddenFleet,
): Promise<Changed> {
  const admit: Admission = async (db) =>
    (await oneAtATime(db, caller, 'solo', venue)) ?? admitGame(db, caller, service.now());
  return openHunt(service, caller, venue, fleet, admit);
}

/** A captain has one hunt of each kind in each server or chat. */
export async function oneAtATime(db: Db, caller: Caller, kind: Kind, venue: Venue): Promise<Denial> {
  const live = await lockedMatchesOf(db, caller);
  const running = live.find((match) => match.kind === kind && isSamePlace(match.venue, venue));
  return running ? refuse({ code: 'hunt-running', matchId: running.id }) : null;
}

/** Marks a won hunt's result as posted, which is allowed once. Pass false to undo that if the post failed. */
export function markShared(
  service: Service,
  caller: Caller,
  hunt: MatchHandle,
  shared: boolean,
): Promise<Changed> {
  return change(service, hunt, { ...caller, requestId: null }, (record) => {
    if (!isHunt(record) || seatOf(record, caller.id) !== 0 || record.match.ending?.winner !== 0) {
      return refuse({ code: 'nothing-to-share' });
    }
    return shared && record.outcome.shared ? refuse({ code: 'already-shared' }) : ok({ outcome: { shared } });
  });
}

/** Starts a solo hunt. With no caller it is a web game, which anyone who knows its id may play. */
export function openHunt(
  service: Service,
  caller: Caller | null,
  venue: Venue,
  { rules, seed }: HiddenFleet,
  admit: Admission,
): Promise<Changed> {
  const start = (): Result<Step, Refusal> =>
    newHunt(rules, { random: seed === undefined ? service.random : seededRandom(seed) });
  const kind = caller ? 'solo' : 'web';
  const hunter: SeatHolder = caller ? { kind: 'user', id: caller.id } : { kind: 'visitor' };
  const seats = [hunter, { kind: 'computer' }] as const;
  const settings = { seeded: seed !== undefined };
  return openMatch(service, { kind, venue, seats, start, settings, caller }, admit);
}

import { apply } from '../../game/engine.js';
import { newMatch } from '../../game/match.js';
import { seededRandom } from '../../game/random.js';
import { ok, refuse } from '../../game/result.js';
import { PRESETS, type Rules } from '../../game/rules.js';
import { allowanceUses, spendAllowance } from '../../store/allowances.js';
import type { Db } from '../../store/database/index.js';
import type { DiscordVenue, Kind, SeatHolder, ServerVenue, Venue } from '../../store/record.js';
import { latestResults } from '../../store/results.js';
import { query } from '../database.js';
import { isHunt, isSamePlace, type MatchHandle, seatOf } from '../handle.js';
import type { Changed } from '../refusal.js';
import type { Caller, Service } from '../service.js';
import { dayOf, nextDay } from '../time.js';
import { admitGame, type Denial, lockedMatchesOf } from './admission.js';
import { type Admission, change } from './change.js';
import { findMatch } from './lookup.js';
import { openMatch } from './open-match.js';

export interface HiddenFleet {
  /** The rules, whose mode must be `solo`. */
  readonly rules: Rules;
  /** The seed is never stored, because it gives the fleet away. */
  readonly seed?: number | undefined;
}

export function startSolo(
  service: Service,
  caller: Caller,
  venue: DiscordVenue,
  fleet: HiddenFleet,
): Promise<Changed> {
  return openHunt(service, caller, 'solo', venue, fleet, async (db) => {
    return (await oneAtATime(db, caller, 'solo', venue)) ?? admitGame(db, caller, service.now());
  });
}

/** Each captain gets a fleet of their own, so that nobody can scout it for another. */
export function startDaily(service: Service, caller: Caller, venue: ServerVenue): Promise<Changed> {
  const now = service.now();
  const allowance = ['daily', venue.guildId, caller.id];
  return openHunt(service, caller, 'daily', venue, { rules: PRESETS.solo }, async (db) => {
    const running = await oneAtATime(db, caller, 'daily', venue);
    if (running) return running;
    if ((await allowanceUses(db, allowance, now)).length > 0)
      return refuse({ code: 'daily-spent', next: nextDay(now) });
    await spendAllowance(db, allowance, nextDay(now));
    return null;
  });
}

/** A captain has one hunt of each kind in each server or chat. */
async function oneAtATime(db: Db, caller: Caller, kind: Kind, venue: Venue): Promise<Denial> {
  const live = await lockedMatchesOf(db, caller);
  const running = live.find((match) => match.kind === kind && isSamePlace(match.venue, venue));
  return running ? refuse({ code: 'hunt-running', matchId: running.id }) : null;
}

/** The daily hunt that the captain won today, if any. */
export async function todaysWin(
  service: Service,
  guildId: string,
  captainId: string,
): Promise<MatchHandle | null> {
  const [last] = await query(service, (db) => latestResults(db, { guildId, captainId }, ['daily'], 1));
  const hunt = last && (await findMatch(service, last.matchId));
  return hunt && dayOf(hunt.createdAt) === dayOf(service.now()) ? hunt : null;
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

/** Starts a hunt. With no caller it is a web game, which anyone who knows its id may play. */
export function openHunt(
  service: Service,
  caller: Caller | null,
  kind: Kind,
  venue: Venue,
  { rules, seed }: HiddenFleet,
  admit: Admission,
): Promise<Changed> {
  const start = (): ReturnType<typeof apply> => {
    const random = seed === undefined ? service.random : seededRandom(seed);
    return apply(
      newMatch(rules),
      { type: 'accept' },
      { type: 'fill', seat: 1, random },
      { type: 'ready', seat: 1 },
    );
  };
  const hunter: SeatHolder = caller ? { kind: 'user', id: caller.id } : { kind: 'visitor' };
  const settings = { seeded: seed !== undefined };
  return openMatch(
    service,
    { kind, venue, seats: [hunter, { kind: 'computer' }], start, settings, caller },
    admit,
  );
}

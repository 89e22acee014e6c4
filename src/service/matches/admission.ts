import { type Refused, refuse } from '../../game/result.js';
import { other } from '../../game/seat.js';
import { allowanceUses, restoreAllowance, type Subject, spendAllowance } from '../../store/allowances.js';
import { isBlocked } from '../../store/blocks.js';
import { saveCaptain } from '../../store/captains.js';
import type { Db } from '../../store/database/index.js';
import { liveListingsOf } from '../../store/listings.js';
import type { Listing, MatchRecord, SeatHolder } from '../../store/record.js';
import { transact, undoUnlessOk } from '../database.js';
import { isHunt, isInvited } from '../handle.js';
import type { ServiceRefusal } from '../refusal.js';
import { seatOf, userAt } from '../seats.js';
import type { Caller, Service } from '../service.js';
import { after, HOUR, MINUTE } from '../time.js';

// Limits on how many games one member may have or start, so that nobody can stall or pester the rest.

const MAX_MATCHES = 10;
const MAX_CHALLENGES = 3;
const GAMES_AN_HOUR = 60;
const PAUSE = 30 * MINUTE;
/**
 * A rebuff is a challenge that was declined or withdrawn. After one, the next challenge to that person pings
 * nobody. After two, the challenger must wait for `PAUSE`.
 */
const MAX_REBUFFS = 2;

/** A refusal, or null if the caller is within the limits. */
export type Denial = Refused<ServiceRefusal> | null;

/** Whether the caller may issue one more challenge. */
export async function admitChallenge(
  db: Db,
  caller: Caller,
  opponent: SeatHolder,
  now: Date,
): Promise<Denial> {
  const live = await lockedMatchesOf(db, caller);
  const pending = live.filter(({ phase }) => phase === 'challenge');
  if (opponent.kind === 'user') {
    if (await isBlocked(db, opponent.id)) return refuse({ code: 'opponent-blocked' });
    const matches = pending.filter((match) => seatOf(match, opponent.id) !== null);
    if (matches.length > 0) return refuse({ code: 'pair-pending', matches });
    const next = (await rebuffsOf(db, caller.id, opponent.id, now)).at(-MAX_REBUFFS);
    if (next) return refuse({ code: 'pair-paused', next });
  }
  const issued = pending.filter((match) => !isInvited(match, caller.id));
  if (opponent.kind !== 'computer' && issued.length >= MAX_CHALLENGES) {
    return refuse({ code: 'too-many-challenges', max: MAX_CHALLENGES, matches: issued });
  }
  const refused = atCapacity(live, caller.id) ?? (await admitGame(db, caller, now));
  if (!refused && opponent.kind === 'user') await restoreAllowance(db, rebuffs(opponent.id, caller.id));
  return refused;
}

/** What `admitChallenge` would now refuse with. Its writes are undone, as they are after any refusal. */
export async function objectionToChallenge(
  service: Service,
  caller: Caller,
  opponent: SeatHolder,
): Promise<Denial> {
  const tried = await transact(service, (db) =>
    undoUnlessOk(db, async () => ({
      ok: false,
      denial: await admitChallenge(db, caller, opponent, service.now()),
    })),
  );
  return tried.denial;
}

export async function admitAcceptance(db: Db, caller: Caller, hostId: string | null): Promise<Denial> {
  if (hostId !== null && (await isBlocked(db, hostId))) return refuse({ code: 'opponent-blocked' });
  const refused = atCapacity(await lockedMatchesOf(db, caller), caller.id);
  if (!refused && hostId !== null) await restoreAllowance(db, rebuffs(hostId, caller.id));
  return refused;
}

/** Counts one more game towards the caller's hourly limit, or refuses if they have reached it. */
export async function admitGame(db: Db, { id }: Caller, now: Date): Promise<Denial> {
  const next = (await allowanceUses(db, ['games', id], now)).at(-GAMES_AN_HOUR);
  if (next) return refuse({ code: 'too-many-games', max: GAMES_AN_HOUR, next });
  await spendAllowance(db, ['games', id], after(now, HOUR));
  return null;
}

/**
 * The caller's live matches. Saving their name first locks their row, so that two simultaneous requests
 * cannot both slip under a limit.
 */
export async function lockedMatchesOf(db: Db, caller: Caller): Promise<Listing[]> {
  await saveCaptain(db, caller);
  return liveListingsOf(db, caller.id);
}

/** Challenges received do not count towards the limit, or other people could lock a captain out. */
function atCapacity(live: readonly Listing[], captainId: string): Denial {
  const matches = live.filter(
    (match) => !isHunt(match) && !match.inTournament && !isInvited(match, captainId),
  );
  return matches.length < MAX_MATCHES
    ? null
    : refuse({ code: 'too-many-matches', max: MAX_MATCHES, matches });
}

function rebuffs(hostId: string, guestId: string): Subject {
  return ['rebuffed', hostId, guestId];
}

export function rebuffsOf(db: Db, hostId: string, guestId: string, now: Date): Promise<Date[]> {
  return allowanceUses(db, rebuffs(hostId, guestId), now);
}

/**
 * An ending step that counts rebuffs. A declined challenge pauses the challenger at once. A withdrawn
 * challenge or a declined rematch may be offered once more.
 */
export async function pauseAfterRebuff(db: Db, record: MatchRecord): Promise<undefined> {
  const { match, settings, changedAt } = record;
  const reason = match.ending?.reason;
  const [hostId, guestId] = [userAt(record, settings.host), userAt(record, other(settings.host))];
  if (hostId === null || guestId === null || (reason !== 'declined' && reason !== 'withdrawn')) return;
  const count = reason === 'declined' && settings.series === null ? MAX_REBUFFS : 1;
  for (let nth = 0; nth < count; nth++)
    await spendAllowance(db, rebuffs(hostId, guestId), after(changedAt, PAUSE));
}

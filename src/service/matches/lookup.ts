import { liveListingsIn, liveListingsOf } from '../../store/listings.js';
import { type DamagedMatch, liveMatchesOf, loadMatch, setAside } from '../../store/matches.js';
import type { DiscordVenue } from '../../store/record.js';
import { requestsSince, type Scope } from '../../store/schedule.js';
import { peopleIn, withNames } from '../captains.js';
import { query } from '../database.js';
import { handleOf, type MatchHandle, type NamedListing } from '../handle.js';
import { DamagedMatchError, type Service } from '../service.js';
import { after, MINUTE } from '../time.js';
import { IDLE_LIMIT } from './clock.js';

/** More than any one message can list. */
const MAX_LISTED = 100;
/** The form of a match's id. Other text is never looked up, since PostgreSQL fails on some characters. */
const ID = /^[\w-]+$/;

/** An interaction can be answered for only this long, and Discord redelivers one far sooner if at all. */
const REQUEST_LIFE = 15 * MINUTE;

/** The ids of saved requests that are recent enough to be delivered again. */
export function recentRequests(service: Service, scope: Scope): Promise<string[]> {
  return query(service, (db) => requestsSince(db, after(service.now(), -REQUEST_LIFE), scope));
}

/** Throws a `DamagedMatchError` if the match's row cannot be read. */
export async function findMatch(service: Service, id: string): Promise<MatchHandle | null> {
  try {
    const record = ID.test(id) ? await query(service, (db) => loadMatch(db, id)) : null;
    return record && handleOf(record, await peopleIn(service, record));
  } catch (error) {
    if (error instanceof DamagedMatchError) await noteDamage(service, id);
    throw error;
  }
}

/** As `findMatch`, for work that should pass over a damaged match and carry on. */
export function findUndamaged(service: Service, id: string): Promise<MatchHandle | null> {
  return unlessDamaged(service, () => findMatch(service, id));
}

export async function unlessDamaged<T>(service: Service, load: () => Promise<T>): Promise<T | null> {
  try {
    return await load();
  } catch (error) {
    if (!(error instanceof DamagedMatchError)) throw error;
    await noteDamage(service, error.matchId);
    return null;
  }
}

/** A row that cannot be read is logged once, and taken off the schedule, or it would come due for ever. */
async function noteDamage(service: Service, matchId: string): Promise<void> {
  if (await query(service, (db) => setAside(db, matchId, service.now()))) {
    service.log.error({ matchId }, 'a damaged match was set aside');
  }
}

/**
 * A captain's live matches and hunts everywhere, oldest first. Unreadable ones are listed apart, until they
 * would have lapsed. So are the duels that have ended since `endedSince`, if that is given.
 */
export async function matchesOfCaptain(
  service: Service,
  captainId: string,
  endedSince?: Date,
): Promise<{ matches: MatchHandle[]; ended: MatchHandle[]; damaged: DamagedMatch[] }> {
  const { records, damaged } = await query(service, (db) => liveMatchesOf(db, captainId, endedSince));
  for (const { id, damagedAt } of damaged) if (damagedAt === null) await noteDamage(service, id);
  const matches: MatchHandle[] = [];
  for (const record of records) matches.push(handleOf(record, await peopleIn(service, record)));
  const isRecent = ({ damagedAt }: DamagedMatch): boolean =>
    !damagedAt || after(damagedAt, IDLE_LIMIT) > service.now();
  return {
    matches: matches.filter(({ phase }) => phase !== 'over'),
    ended: matches.filter(({ phase }) => phase === 'over'),
    damaged: damaged.filter(isRecent),
  };
}

export async function listMatchesOf(service: Service, captainId: string): Promise<NamedListing[]> {
  return withNames(service, await query(service, (db) => liveListingsOf(db, captainId)));
}

/** The live matches of a server or a chat, the most recently changed first. */
export async function listMatchesIn(service: Service, venue: DiscordVenue): Promise<NamedListing[]> {
  return withNames(service, await query(service, (db) => liveListingsIn(db, venue, MAX_LISTED)));
}

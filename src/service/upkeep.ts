import { dropExpiredAllowances } from '../store/allowances.js';
import {
  type Chore,
  claimChore,
  dueChores,
  finishChore,
  postponeChore,
  scheduleChore,
} from '../store/chores.js';
import type { Db } from '../store/database/index.js';
import {
  eraseCancelledTournamentsInPart,
  eraseChallengesInPart,
  eraseChatInPart,
  eraseGuildInPart,
  eraseLapsedWebGamesInPart,
} from '../store/erasure.js';
import { readFact, writeFact } from '../store/facts.js';
import { chatsIdleSince, playsWithoutBot, storedGuilds } from '../store/guilds.js';
import { lastChange, type Scope, workload } from '../store/schedule.js';
import { dropDailyFleetsBefore } from '../store/server-days.js';
import { query, transact } from './database.js';
import { followZone, LAST_ZONE_LAG, type Outages } from './days.js';
import { notePresence } from './guilds.js';
import type { Service } from './service.js';
import { after, DAY, dayOf, HOUR, SECOND } from './time.js';

// What the scheduler does besides clocks and announcements.

export type { Chore };
export type Shards = Exclude<Scope, 'web'>;

const KEPT = {
  removedServer: 30 * DAY,
  deadChallenge: 30 * DAY,
  cancelledTournament: 30 * DAY,
  chat: 365 * DAY,
  /** This counts from the day's end in UTC. A hunt asked for just before midnight may still be starting. */
  dailyFleet: LAST_ZONE_LAG + HOUR,
};
const CHATS_AN_HOUR = 1000;
/** How long a chore waits for its next try, after a first failure or a crash of its process. */
export const CHORE_RETRY = 5 * SECOND;
const LONGEST_CHORE_RETRY = HOUR;
/** How many times a chore may fail before its wait starts to double. */
const QUICK_RETRIES = 3;

export function addChore(service: Service, chore: Chore, guildId: string | null, dueAt: Date): Promise<void> {
  return query(service, (db) => scheduleChore(db, chore, guildId, dueAt));
}

export function waitingChores(
  service: Service,
  shards: Shards,
  take: number,
  except: readonly string[] = [],
): Promise<Chore[]> {
  return query(service, (db) => dueChores(db, service.now(), shards, take, except));
}

/**
 * `work` returns when the chore is next due, if ever. If it throws, the chore is tried again, and the
 * wait grows with `failures`, the number of tries in a row that have already failed.
 */
export async function doChore(
  service: Service,
  chore: Chore,
  failures: number,
  work: () => Promise<Date | null>,
): Promise<void> {
  const now = service.now();
  const doublings = Math.max(0, failures + 1 - QUICK_RETRIES);
  const until = after(now, Math.min(CHORE_RETRY * 2 ** doublings, LONGEST_CHORE_RETRY));
  if (!(await query(service, (db) => claimChore(db, chore, now, until)))) return;
  const next = await work();
  await query(service, (db) => finishChore(db, chore, until, next));
}

/** Counts the live matches and hunts, and those of them that are waiting to be announced. */
export function currentWorkload(service: Service): Promise<{ live: number; backlog: number }> {
  return query(service, workload);
}

export function lastActivity(service: Service): Promise<Date | null> {
  return query(service, lastChange);
}

/** Reads a fact, which is something that the program itself must remember across restarts. */
export function recall(service: Service, key: string): Promise<string | null> {
  return query(service, (db) => readFact(db, key));
}

export function remember(service: Service, key: string, value: string): Promise<void> {
  return query(service, (db) => writeFact(db, key, value));
}

export async function tidyWebGames(service: Service): Promise<void> {
  await erase(service, eraseLapsedWebGamesInPart);
}

/**
 * Erases expired limits, past days' fleets, old challenges, cancelled tournaments and idle chats.
 * One process does this for all shards.
 */
export async function eraseExpired(service: Service): Promise<void> {
  const ago = (time: number): Date => after(service.now(), -time);
  await query(service, (db) => dropExpiredAllowances(db, service.now()));
  await query(service, (db) => dropDailyFleetsBefore(db, dayOf(ago(KEPT.dailyFleet))));
  await erase(service, (db) => eraseChallengesInPart(db, ago(KEPT.deadChallenge)));
  await erase(service, (db) => eraseCancelledTournamentsInPart(db, ago(KEPT.cancelledTournament)));
  for (const id of await query(service, (db) => chatsIdleSince(db, ago(KEPT.chat), CHATS_AN_HOUR))) {
    await erase(service, (db) => eraseChatInPart(db, id));
  }
}

/**
 * Records which servers the bot left or rejoined while it was offline, and erases those that it left long
 * ago. It also finishes any change of time zone that an upgrade or a crash has left undone. `isPresent` returns
 * null for a server on another process's shards.
 */
export async function tidyServers(
  service: Service,
  outages: Outages,
  isPresent: (guildId: string) => boolean | null,
): Promise<void> {
  const now = service.now();
  for (const { id, removedAt, timezone, dailyZone } of await query(service, storedGuilds)) {
    const present = isPresent(id);
    if (present === null) continue;
    if (dailyZone !== timezone) await followZone(service, id, outages);
    if (present !== (removedAt === null)) await notePresence(service, id, present);
    else if (removedAt && after(removedAt, KEPT.removedServer) <= now) {
      const isInUse = await query(service, (db) => playsWithoutBot(db, id, after(now, -KEPT.chat)));
      if (!isInUse) await erase(service, (db) => eraseGuildInPart(db, id));
    }
  }
}

async function erase(service: Service, batch: (db: Db) => Promise<boolean>): Promise<void> {
  while (await transact(service, batch));
}

/**
 * Erases in batches for as long as a chore is stored. Each batch postpones the chore, so the scheduler takes
 * over only if this process dies or fails. No batch runs once the chore has been dropped, so nothing that is
 * played afterwards is erased.
 */
export function eraseFor(service: Service, chore: Chore, batch: (db: Db) => Promise<boolean>): Promise<void> {
  return erase(
    service,
    async (db) => (await postponeChore(db, chore, after(service.now(), CHORE_RETRY))) && batch(db),
  );
}

import { join, raw } from '@prisma/client/runtime/client';
import type { Match, Phase } from '../game/match.js';
import type { Db } from './database/index.js';
import {
  DamagedMatchError,
  decode,
  decodeVenue,
  encodeSeat,
  encodeVenue,
  FORGOTTEN,
  type MatchRow,
} from './match-row.js';
import { decodePosted } from './posted.js';
import type { MatchRecord, Timing, Venue } from './record.js';
import { encodeSnapshot, FORMAT } from './snapshot.js';
import { matchUpdate, select, selectMatches, sql } from './sql.js';
import { encodeSummary } from './summary.js';

export const LIVE = { in: ['challenge', 'placement', 'battle'] };

export interface DamagedMatch {
  readonly id: string;
  readonly venue: Venue;
  /** When the damage was first recorded by `setAside`, or null if it has not been yet. */
  readonly damagedAt: Date | null;
}

export async function loadMatch(db: Db, id: string): Promise<MatchRecord | null> {
  const [row] = await selectMatches(db, sql`"id" = ${id}`);
  return row ? decode(row) : null;
}

function stateOf(record: MatchRecord): Pick<MatchRow, 'format' | 'snapshot' | 'summary' | 'requests'> {
  return {
    format: FORMAT,
    snapshot: encodeSnapshot(record),
    summary: encodeSummary(record),
    requests: record.requests.join(' '),
  };
}

export async function insertMatch(db: Db, record: MatchRecord): Promise<void> {
  const { id, kind, number, seriesId, revision, news, announced, announceAt, leaseHolder } = record;
  const { deadline, dueAt, createdAt, changedAt, seats } = record;
  await db.match.create({
    data: {
      ...{ id, kind, number, seriesId, revision, news, announced, announceAt, leaseHolder },
      ...{ deadline, dueAt, createdAt, changedAt },
      ...encodeVenue(record.venue),
      ...stateOf(record),
      firstId: encodeSeat(seats[0]) ?? FORGOTTEN,
      secondId: encodeSeat(seats[1]),
      phase: record.match.phase,
    },
    select: { id: true },
  });
}

function reachedBy(phase: Phase, { volleys }: Match): string {
  if (volleys.length > 0) return 'battle';
  return phase === 'challenge' ? 'challenge' : 'placement';
}

export interface Update {
  readonly isNews: boolean;
  readonly timing: Timing | null;
  /** A lease to take in the same write. With one, the write fails if an announcement is already pending. */
  readonly lease: { readonly leaseHolder: string; readonly announceAt: Date } | null;
}

/**
 * Writes `next` over `previous`, or returns null if another change was saved first. Announcing and backing
 * change some columns without a new revision, so those columns are read back.
 */
export async function updateMatch(
  db: Db,
  previous: MatchRecord,
  next: MatchRecord,
  { isNews, timing, lease }: Update,
): Promise<MatchRecord | null> {
  const { id, match, seats, revision, changedAt } = next;
  const was = previous.match.phase;
  // Set these indexed columns only when they change, since setting one rewrites its index even with the same
  // value.
  const rare = {
    ...(match.phase !== was && { phase: match.phase }),
    ...(match.phase !== was &&
      match.phase === 'over' && { finishedAt: changedAt, reached: reachedBy(was, match) }),
    ...(previous.seats[1].kind === 'open' && { secondId: encodeSeat(seats[1]) }),
  };
  const columns = {
    revision,
    changedAt,
    ...stateOf(next),
    ...(isNews && { news: sql`"news" + 1`, announceAt: sql`COALESCE("announceAt", ${changedAt})` }),
    ...rare,
    ...timing,
    ...lease,
  };
  const isUnchanged = sql`"id" = ${id} AND "revision" = ${previous.revision}`;
  const where = lease ? sql`${isUnchanged} AND "announceAt" IS NULL` : isUnchanged;
  const [row] = await select<ReadBack>(db, sql`${matchUpdate(columns, where)} ${RETURNING}`);
  if (!row) return null;
  const { news, announced, announceAt, leaseHolder, deadline, dueAt } = row;
  return {
    ...next,
    ...{ news, announced, announceAt, leaseHolder, deadline, dueAt },
    venue: decodeVenue(row),
    posted: decodePosted(row.posted),
    backers: [row.firstBackers, row.secondBackers],
  };
}

const READ_BACK = [
  'guildId',
  'channelId',
  'reach',
  'foreignGuildId',
  'news',
  'announced',
  'announceAt',
  'leaseHolder',
  'posted',
  'deadline',
  'dueAt',
  'firstBackers',
  'secondBackers',
] as const;
const RETURNING = raw(`RETURNING ${READ_BACK.map((name) => `"${name}"`).join()}`);
type ReadBack = Pick<MatchRow, (typeof READ_BACK)[number]>;

/** Saves the outcome that the ending steps added, in the same transaction as `updateMatch`. */
export async function rewriteSnapshot(db: Db, record: MatchRecord): Promise<void> {
  await db.match.updateMany({ where: { id: record.id }, data: { snapshot: encodeSnapshot(record) } });
}

/**
 * A captain's live matches, hunts and challenges, oldest first. Rows that cannot be read are returned apart.
 * With `endedSince`, the same query also finds their accepted duels that have ended since then.
 */
export async function liveMatchesOf(
  db: Db,
  captainId: string,
  endedSince?: Date,
): Promise<{ records: MatchRecord[]; damaged: DamagedMatch[] }> {
  const states = [sql`"phase" IN (${join(LIVE.in)})`];
  if (endedSince) {
    states.push(
      sql`"phase" = 'over' AND "finishedAt" >= ${endedSince} AND "kind" = 'duel' AND "reached" <> 'challenge'`,
    );
  }
  // Each term is written out in full, so that it is one range of an index.
  const terms = states.flatMap((state) => [
    sql`("firstId" = ${captainId} AND ${state})`,
    sql`("secondId" = ${captainId} AND ${state})`,
  ]);
  const rows = await selectMatches(db, join(terms, ' OR '));
  const records: MatchRecord[] = [];
  const damaged: DamagedMatch[] = [];
  for (const row of rows.sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime())) {
    try {
      records.push(decode(row));
    } catch (error) {
      if (!(error instanceof DamagedMatchError)) throw error;
      if (row.phase !== 'over')
        damaged.push({ id: row.id, venue: decodeVenue(row), damagedAt: row.damagedAt });
    }
  }
  return { records, damaged };
}

/** The latest match of a series in one of these phases, ignoring challenges that ended unaccepted. */
export async function latestInSeries(db: Db, seriesId: string, phases: Phase[]): Promise<MatchRecord | null> {
  const row = await db.match.findFirst({
    where: { seriesId, phase: { in: phases }, OR: [{ reached: null }, { reached: { not: 'challenge' } }] },
    orderBy: { number: 'desc' },
  });
  return row && decode(row);
}

/**
 * Takes a damaged match off the schedule, and leaves its data as it is. Returns false if that was already
 * done.
 */
export async function setAside(db: Db, id: string, now: Date): Promise<boolean> {
  await db.match.updateMany({ where: { id }, data: { announceAt: null, leaseHolder: null, dueAt: null } });
  return (await db.match.updateMany({ where: { id, damagedAt: null }, data: { damagedAt: now } })).count > 0;
}

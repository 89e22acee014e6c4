import { join } from '@prisma/client/runtime/client';
import type { Match, MatchEvent, Phase } from '../game/match.js';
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
import { execute, selectMatches, sql, updateAndRead } from './sql.js';
import { encodeSummary } from './summary.js';

export const LIVE = { in: ['challenge', 'placement', 'battle'] };

export interface Entry {
  readonly events: readonly MatchEvent[];
  readonly cause: string | null;
}

export interface DamagedMatch {
  readonly id: string;
  readonly venue: Venue;
  /** Null until it has been set aside. */
  readonly damagedAt: Date | null;
}

export async function loadMatch(db: Db, id: string): Promise<MatchRecord | null> {
  const [row] = await selectMatches(db, sql`"id" = ${id}`);
  return row ? decode(row) : null;
}

function stateOf(record: MatchRecord): Pick<MatchRow, 'format' | 'snapshot' | 'summary'> {
  return { format: FORMAT, snapshot: encodeSnapshot(record), summary: encodeSummary(record) };
}

export async function insertMatch(db: Db, record: MatchRecord, entry: Entry): Promise<void> {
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
  await appendEntry(db, record, entry);
}

function reachedBy(phase: Phase, { volleys }: Match): string {
  if (volleys.length > 0) return 'battle';
  return phase === 'challenge' ? 'challenge' : 'placement';
}

export interface Update {
  readonly isNews: boolean;
  readonly timing: Timing | null;
  /** Taken with the write, which then fails if anything is waiting to be announced. */
  readonly lease: { readonly leaseHolder: string; readonly announceAt: Date } | null;
}

/**
 * Writes `next` over `previous`, or answers null if another change came first. The announcer's and the
 * backers' columns move without a new revision, so they are read back.
 */
export async function updateMatch(
  db: Db,
  previous: MatchRecord,
  next: MatchRecord,
  { isNews, timing, lease }: Update,
): Promise<MatchRecord | null> {
  const { id, match, seats, revision, changedAt } = next;
  const was = previous.match.phase;
  // Naming an indexed column rewrites its index, even with the same value.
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
    ...(isNews && { news: sql`"news" + 1` }),
    ...rare,
    ...timing,
    ...lease,
  };
  const isUnchanged = sql`"id" = ${id} AND "revision" = ${previous.revision}`;
  const where = lease ? sql`${isUnchanged} AND "announceAt" IS NULL` : isUnchanged;
  const [row] = await updateAndRead(db, columns, where, READ_BACK);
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

/** For what is learnt later in the transaction that `updateMatch` began. */
export async function rewriteSnapshot(db: Db, record: MatchRecord): Promise<void> {
  await db.match.updateMany({ where: { id: record.id }, data: { snapshot: encodeSnapshot(record) } });
}

export async function appendEntry(db: Db, record: MatchRecord, { events, cause }: Entry): Promise<void> {
  await execute(
    db,
    sql`INSERT INTO "Entry" ("matchId", "revision", "events", "cause")
    VALUES (${record.id}, ${record.revision}, ${JSON.stringify(events)}, ${cause})`,
  );
}

/** Oldest first, hunts and challenges received included. A row that cannot be read harms no other. */
export async function liveMatchesOf(
  db: Db,
  captainId: string,
): Promise<{ records: MatchRecord[]; damaged: DamagedMatch[] }> {
  const isLive = sql`"phase" IN (${join(LIVE.in)})`;
  const rows = await selectMatches(
    db,
    sql`("firstId" = ${captainId} AND ${isLive}) OR ("secondId" = ${captainId} AND ${isLive})`,
  );
  const records: MatchRecord[] = [];
  const damaged: DamagedMatch[] = [];
  for (const row of rows.sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime())) {
    try {
      records.push(decode(row));
    } catch (error) {
      if (!(error instanceof DamagedMatchError)) throw error;
      damaged.push({ id: row.id, venue: decodeVenue(row), damagedAt: row.damagedAt });
    }
  }
  return { records, damaged };
}

/** The last match of a run of rematches that got past its challenge, or that still may. */
export async function latestInSeries(db: Db, seriesId: string, phases: Phase[]): Promise<MatchRecord | null> {
  const row = await db.match.findFirst({
    where: { seriesId, phase: { in: phases }, OR: [{ reached: null }, { reached: { not: 'challenge' } }] },
    orderBy: { number: 'desc' },
  });
  return row && decode(row);
}

/** Stops all attention to a match, and leaves its data as it is. False if that was done before. */
export async function setAside(db: Db, id: string, now: Date): Promise<boolean> {
  await db.match.updateMany({ where: { id }, data: { announceAt: null, leaseHolder: null, dueAt: null } });
  return (await db.match.updateMany({ where: { id, damagedAt: null }, data: { damagedAt: now } })).count > 0;
}

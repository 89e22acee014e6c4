import { z } from 'zod';
import type { MatchEvent } from '../game/match.js';
import { eventSchema } from '../game/schema.js';
import type { Tables } from './database/index.js';
import { decode, decodePosted, decodeReadable, encodeSnapshot } from './match-row.js';
import { FORMAT, type Kind, type MatchRecord, type Timing } from './record.js';

const LIVE = { in: ['challenge', 'placement', 'battle'] };
/** The kinds that a channel watches. */
export const PUBLIC_KINDS: Kind[] = ['duel', 'computer'];

export interface Entry {
  readonly events: readonly MatchEvent[];
  readonly cause: string | null;
}

export async function loadMatch(tables: Tables, id: string): Promise<MatchRecord | null> {
  const row = await tables.match.findUnique({ where: { id } });
  return row && decode(row);
}

export async function insertMatch(tables: Tables, record: MatchRecord, entry: Entry): Promise<void> {
  const { match, terms: _terms, captains, posted: _posted, ...columns } = record;
  const [firstId, secondId] = captains;
  await tables.match.create({
    data: {
      ...columns,
      firstId,
      secondId,
      phase: match.phase,
      format: FORMAT,
      snapshot: encodeSnapshot(record),
    },
    select: { id: true },
  });
  await appendEntry(tables, record, entry);
}

/**
 * Writes `next` over `previous`, or answers null if another change came first. The announcer's columns
 * move without a new revision, so they are written only as `extra` says, and read back.
 */
export async function updateMatch(
  tables: Tables,
  previous: MatchRecord,
  next: MatchRecord,
  extra: Partial<Timing> & { announceAt?: Date },
): Promise<MatchRecord | null> {
  const { id, match, captains, revision, news, changedAt } = next;
  const finishedAt = match.phase === 'over' ? changedAt : null;
  // Naming an indexed column rewrites its index, even with the same value.
  const rare = {
    ...(match.phase !== previous.match.phase && { phase: match.phase, finishedAt }),
    ...(captains[1] !== previous.captains[1] && { secondId: captains[1] }),
  };
  const [row] = await tables.match.updateManyAndReturn({
    where: { id, revision: previous.revision },
    data: { format: FORMAT, snapshot: encodeSnapshot(next), revision, news, changedAt, ...rare, ...extra },
    select: { channelId: true, announced: true, announceAt: true, posted: true, deadline: true, dueAt: true },
  });
  return row ? { ...next, ...row, posted: decodePosted(row.posted) } : null;
}

/** For what is learnt later in the transaction that `updateMatch` began. */
export async function rewriteSnapshot(tables: Tables, record: MatchRecord): Promise<void> {
  await tables.match.updateMany({ where: { id: record.id }, data: { snapshot: encodeSnapshot(record) } });
}

export async function appendEntry(
  tables: Tables,
  record: MatchRecord,
  { events, cause }: Entry,
): Promise<void> {
  // Prisma would compile a `createMany` afresh for every shot.
  await tables.entry.create({
    data: { matchId: record.id, revision: record.revision, events: JSON.stringify(events), cause },
    select: { revision: true },
  });
}

export async function eventsOf(tables: Tables, matchId: string): Promise<MatchEvent[]> {
  const entries = await tables.entry.findMany({ where: { matchId }, orderBy: { revision: 'asc' } });
  return entries.flatMap(({ events }) => z.array(eventSchema).parse(JSON.parse(events)));
}

/** Oldest first, hunts and challenges received included. */
export async function liveMatchesOf(tables: Tables, captainId: string): Promise<MatchRecord[]> {
  const rows = await tables.match.findMany({
    where: {
      OR: [
        { firstId: captainId, phase: LIVE },
        { secondId: captainId, phase: LIVE },
      ],
    },
  });
  return decodeReadable(rows).sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
}

/** Newest first. */
export async function liveMatchesIn(
  tables: Tables,
  where: { guildId: string; channelId?: string },
  take: number,
): Promise<MatchRecord[]> {
  return decodeReadable(
    await tables.match.findMany({
      where: { ...where, phase: LIVE, kind: { in: PUBLIC_KINDS } },
      orderBy: { changedAt: 'desc' },
      take,
    }),
  );
}

/** Newest first. */
export async function finishedMatches(
  tables: Tables,
  where: { guildId: string } | { firstId: string; guildId?: string } | { secondId: string; guildId?: string },
  take: number,
): Promise<MatchRecord[]> {
  const { guildId, ...captain } = where;
  // Given a plain server, SQLite would look for one captain's matches among all of that server's.
  const sought =
    guildId === undefined || Object.keys(captain).length === 0
      ? where
      : { ...captain, NOT: { guildId: { not: guildId } } };
  return decodeReadable(
    await tables.match.findMany({
      where: { ...sought, phase: 'over', kind: { in: PUBLIC_KINDS } },
      orderBy: { finishedAt: 'desc' },
      take,
    }),
  );
}

import type { Tables } from './database/index.js';
import { decode } from './match-row.js';
import type { MatchRecord, Posted, Timing } from './record.js';

// The columns that say when a match next needs the announcer or the clock.

export interface Due {
  readonly id: string;
  readonly guildId: string;
}

export function dueAnnouncements(tables: Tables, now: Date): Promise<Due[]> {
  return tables.match.findMany({
    where: { announceAt: { lte: now } },
    orderBy: { announceAt: 'asc' },
    select: { id: true, guildId: true },
  });
}

export function dueClocks(tables: Tables, now: Date): Promise<Due[]> {
  return tables.match.findMany({
    where: { dueAt: { lte: now } },
    orderBy: { dueAt: 'asc' },
    select: { id: true, guildId: true },
  });
}

/** Takes the right to announce until `until`, if it is free at `now` or is the lease in `held`. */
export async function leaseAnnouncement(
  tables: Tables,
  id: string,
  { now, until, held }: { now: Date; until: Date; held: Date | null },
): Promise<MatchRecord | null> {
  const [row] = await tables.match.updateManyAndReturn({
    where: { id, OR: [{ announceAt: { lte: now } }, ...(held ? [{ announceAt: held }] : [])] },
    data: { announceAt: until },
  });
  return row ? decode(row) : null;
}

/** Does nothing once the announcement that `record` awaits has been made. */
export async function rescheduleAnnouncement(
  tables: Tables,
  { id, announced }: MatchRecord,
  announceAt: Date | null,
): Promise<void> {
  await tables.match.updateMany({ where: { id, announced }, data: { announceAt } });
}

export interface Progress {
  readonly announced: number;
  readonly posted: Posted;
  readonly channelId: string;
}

/**
 * Ends a lease, unless it ran out and someone else has announced since. `timing` belongs to the news
 * in `record`; if there is newer, that is due at `now` instead.
 */
export async function releaseAnnouncement(
  tables: Tables,
  { id, news, announced }: MatchRecord,
  change: { progress?: Progress; timing: Partial<Timing>; retryAt: Date | null; now: Date },
): Promise<void> {
  const { progress, timing, retryAt, now } = change;
  const told = progress && { ...progress, posted: JSON.stringify(progress.posted) };
  const { count } = await tables.match.updateMany({
    where: { id, announced, news },
    data: { ...told, ...timing, announceAt: retryAt },
  });
  if (count === 0)
    await tables.match.updateMany({
      where: { id, announced },
      data: { ...told, announceAt: retryAt ?? now },
    });
}

/** Stops all attention to a match, and leaves its data as it is. */
export async function unschedule(tables: Tables, id: string): Promise<void> {
  await tables.match.updateMany({ where: { id }, data: { announceAt: null, dueAt: null } });
}

/** Every live match has a clock of some kind, so that index counts them without reading finished ones. */
export async function workload(tables: Tables): Promise<{ live: number; backlog: number }> {
  const live = await tables.match.count({ where: { dueAt: { gte: new Date(0) } } });
  return { live, backlog: await tables.match.count({ where: { announceAt: { gte: new Date(0) } } }) };
}

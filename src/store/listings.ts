import { z } from 'zod';
import { PHASES } from '../game/match.js';
import type { Db } from './database/index.js';
import { decodeColumns, LISTED, type ListedRow, NO_GUILD } from './match-row.js';
import { LIVE } from './matches.js';
import { type DiscordVenue, type Listing, PUBLIC_KINDS } from './record.js';
import { decodeSnapshot } from './snapshot.js';
import { decodeSummary, encodeSummary } from './summary.js';

// Lists of matches. They read no snapshot, so a long match costs them no more than a short one.

const phaseSchema = z.enum(PHASES);
const FINISHED = { phase: 'over', kind: { in: PUBLIC_KINDS } };

/** A server's matches, or one chat's. */
function within(venue: DiscordVenue): { guildId: string } | { channelId: string; reach: string } {
  return venue.kind === 'server' ? { guildId: venue.guildId } : { channelId: venue.channelId, reach: 'chat' };
}

/**
 * Matches in which a shot was fired. The double negative keeps SQLite from using the index on `reached`, so
 * that it picks one that narrows the search more.
 */
const FIRED = { NOT: { reached: { not: 'battle' } } };

/** The live matches of a server or a chat, the most recently changed first. */
export async function liveListingsIn(db: Db, venue: DiscordVenue, take: number): Promise<Listing[]> {
  const where = { ...within(venue), phase: LIVE, kind: { in: PUBLIC_KINDS } };
  return listed(db, await db.match.findMany({ where, select: LISTED, orderBy: { changedAt: 'desc' }, take }));
}

/** The challenges that anyone may accept in a server or a chat, newest first. */
export async function openChallengesIn(db: Db, venue: DiscordVenue): Promise<Listing[]> {
  const where = { ...within(venue), phase: 'challenge' };
  // Filter here, because the database would do it by searching every server's open challenges.
  const rows = await db.match.findMany({ where, select: LISTED, orderBy: { number: 'desc' } });
  const open = rows.filter(({ secondId }) => secondId === null);
  return listed(db, open);
}

/** A captain's live matches and hunts, oldest first. */
export async function liveListingsOf(db: Db, captainId: string): Promise<Listing[]> {
  const OR = [
    { firstId: captainId, phase: LIVE },
    { secondId: captainId, phase: LIVE },
  ];
  const listings = await listed(db, await db.match.findMany({ where: { OR }, select: LISTED }));
  return listings.sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
}

/** These matches, oldest first. */
export async function listingsOf(db: Db, ids: readonly string[]): Promise<Listing[]> {
  const where = { id: { in: [...ids] } };
  return listed(db, await db.match.findMany({ where, select: LISTED, orderBy: { number: 'asc' } }));
}

/** The latest finished battles at a venue, leaving out one captain's. */
export async function battlesIn(
  db: Db,
  venue: DiscordVenue,
  exceptId: string,
  take: number,
): Promise<Listing[]> {
  const where = { ...within(venue), ...FINISHED, ...FIRED };
  // Filter here, because the database would do it by searching all of that captain's matches.
  const latest = await db.match.findMany({ where, select: LISTED, orderBy: { finishedAt: 'desc' }, take });
  const others = latest.filter(({ firstId, secondId }) => firstId !== exceptId && secondId !== exceptId);
  return listed(db, others);
}

/**
 * One captain's latest finished battles: everywhere if `venue` is null, in its server if it has one, and
 * otherwise in all chats.
 */
export async function battlesOf(
  db: Db,
  captainId: string,
  venue: DiscordVenue | null,
  take: number,
): Promise<Listing[]> {
  // The server is tested with a double negative. Otherwise SQLite would use the server's index and not the
  // captain's.
  const elsewhere = venue ? [{ guildId: { not: venue.kind === 'server' ? venue.guildId : NO_GUILD } }] : [];
  const rows: ListedRow[] = [];
  for (const seat of [{ firstId: captainId }, { secondId: captainId }]) {
    const where = { ...seat, ...FINISHED, NOT: [FIRED.NOT, ...elsewhere] };
    rows.push(...(await db.match.findMany({ where, select: LISTED, orderBy: { finishedAt: 'desc' }, take })));
  }
  return listed(db, rows.sort((a, b) => b.changedAt.getTime() - a.changedAt.getTime()).slice(0, take));
}

/** Decodes rows as listings, leaving out any that cannot be read. */
async function listed(db: Db, rows: readonly ListedRow[]): Promise<Listing[]> {
  const listings: Listing[] = [];
  for (const row of rows) {
    const summary = row.summary ?? (await addSummary(db, row.id));
    try {
      listings.push({
        phase: phaseSchema.parse(row.phase),
        ...decodeColumns(row),
        ...decodeSummary(summary),
      });
    } catch {}
  }
  return listings;
}

/**
 * Adds the summary to a row that 1.0.0 wrote without one. Returns an empty string if the row cannot be read.
 */
async function addSummary(db: Db, id: string): Promise<string> {
  const row = await db.match.findUnique({ where: { id } });
  let summary: string;
  try {
    summary = row ? encodeSummary(decodeSnapshot(row)) : '';
  } catch {
    return '';
  }
  await db.match.updateMany({ where: { id, summary: null }, data: { summary } });
  return summary;
}

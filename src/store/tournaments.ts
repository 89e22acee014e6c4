import { isDeepStrictEqual } from 'node:util';
import type { Db } from './database/index.js';
import { select, sql } from './sql.js';
import {
  decodeTournament,
  type Entrant,
  encodePairing,
  encodeSettings,
  isLive,
  type PairingRecord,
  type StoredPairing,
  type TournamentRecord,
  type WholeRow,
} from './tournament-row.js';

const WITH_ENTRANTS = { entrants: { orderBy: { number: 'asc' } } } as const;

/** An arena can have thousands of pairings, which take several times as long to read through Prisma. */
async function withPairings(db: Db, row: Omit<WholeRow, 'pairings'>): Promise<TournamentRecord> {
  const pairings = await select<StoredPairing>(
    db,
    sql`SELECT "round", "firstSide", "secondSide", "firstWins", "secondWins", "opener", "settled", "winner", "how",
      "fought", "firstStruck", "secondStruck", "matchId", "threadId"
    FROM "Pairing" WHERE "tournamentId" = ${row.id} ORDER BY "position"`,
  );
  return decodeTournament({ ...row, pairings });
}

export async function loadTournament(db: Db, id: string): Promise<TournamentRecord | null> {
  const row = await db.tournament.findUnique({ where: { id }, include: WITH_ENTRANTS });
  return row && withPairings(db, row);
}

export function timesOfTournament(
  db: Db,
  id: string,
): Promise<(Pick<TournamentRecord, 'guildId' | 'closesAt' | 'endsAt'> & { state: string }) | null> {
  return db.tournament.findUnique({
    where: { id },
    select: { guildId: true, state: true, closesAt: true, endsAt: true },
  });
}

/** The tournaments that are stored as open or running. Any that cannot be read come back as called off. */
export async function unfinishedTournaments(db: Db, guildId: string): Promise<TournamentRecord[]> {
  const where = { guildId, state: { in: ['open', 'running'] } };
  const rows = await db.tournament.findMany({ where, include: WITH_ENTRANTS });
  return Promise.all(rows.map((row) => withPairings(db, row)));
}

export async function lastTournament(db: Db, guildId: string): Promise<TournamentRecord | null> {
  const row = await db.tournament.findFirst({
    where: { guildId, state: 'over' },
    orderBy: { changedAt: 'desc' },
    include: WITH_ENTRANTS,
  });
  return row && withPairings(db, row);
}

type NewTournament = Pick<
  TournamentRecord,
  'id' | 'guildId' | 'channelId' | 'organiserId' | 'settings' | 'closesAt' | 'changedAt'
>;

export async function insertTournament(db: Db, tournament: NewTournament): Promise<TournamentRecord> {
  const data = { ...tournament, state: 'open', settings: encodeSettings(tournament.settings) };
  return decodeTournament({ ...(await db.tournament.create({ data })), entrants: [], pairings: [] });
}

export type TournamentChange = Partial<
  Omit<TournamentRecord, 'id' | 'guildId' | 'entrants' | 'pairings' | 'bracket' | 'isNewlyDamaged'>
>;

export async function updateTournament(
  db: Db,
  id: string,
  { settings, absentees, ...columns }: TournamentChange,
): Promise<void> {
  const data = {
    ...columns,
    ...(settings && { settings: encodeSettings(settings) }),
    ...(absentees && { absentees: JSON.stringify(absentees) }),
  };
  await db.tournament.updateMany({ where: { id }, data });
}

/** Writes the pairings that differ from those in `before`, and returns whether there were any. */
export async function savePairings(
  db: Db,
  before: TournamentRecord,
  pairings: readonly PairingRecord[],
): Promise<boolean> {
  const tournamentId = before.id;
  // A bracket that release 1.1.0 stored has no rows yet.
  const stored = before.bracket === null ? before.pairings : [];
  if (before.bracket !== null)
    await db.tournament.updateMany({ where: { id: tournamentId }, data: { bracket: null } });
  const changed = [...pairings.entries()].filter(
    ([position, each]) => !isDeepStrictEqual(each, stored[position]),
  );
  for (const [position, pairing] of changed) {
    const [key, columns] = [{ tournamentId, position }, encodePairing(pairing)];
    await db.pairing.upsert({
      where: { tournamentId_position: key },
      create: { ...key, ...columns },
      update: columns,
    });
  }
  return changed.length > 0;
}

/** Every stored tournament that the captain entered or organised. */
export async function tournamentsOf(
  db: Db,
  captainId: string,
): Promise<{ id: string; guildId: string; isLive: boolean }[]> {
  const select = { id: true, guildId: true, state: true };
  const entries = await db.entrant.findMany({ where: { captainId }, select: { tournament: { select } } });
  const organised = await db.tournament.findMany({ where: { organiserId: captainId }, select });
  return [...entries.map(({ tournament }) => tournament), ...organised].map((row) => ({
    ...row,
    isLive: isLive(row),
  }));
}

/**
 * Finds which of these matches will not move on by themselves. A `damaged` one is unreadable or gone, and a
 * `stalled` one has news that nothing is due to announce.
 */
export async function stuckMatches(
  db: Db,
  ids: readonly string[],
): Promise<{ damaged: string[]; stalled: string[] }> {
  const select = { id: true, news: true, announced: true, announceAt: true, damagedAt: true };
  const rows = await db.match.findMany({ where: { id: { in: [...ids] } }, select });
  const readable = rows.filter(({ damagedAt }) => damagedAt === null);
  return {
    damaged: ids.filter((id) => !readable.some((row) => row.id === id)),
    stalled: readable.flatMap(({ id, news, announced, announceAt }) =>
      announced < news && !announceAt ? id : [],
    ),
  };
}

export function entrantsOf(db: Db, tournamentId: string): Promise<Entrant[]> {
  return db.entrant.findMany({ where: { tournamentId }, orderBy: { number: 'asc' } });
}

export async function addEntrant(
  db: Db,
  entrant: Pick<Entrant, 'tournamentId' | 'captainId' | 'number' | 'waitingSince'>,
): Promise<void> {
  await db.entrant.create({ data: entrant });
}

export async function removeEntrant(db: Db, tournamentId: string, captainId: string): Promise<void> {
  await db.entrant.deleteMany({ where: { tournamentId, captainId } });
}

export async function markEntrants(
  db: Db,
  tournamentId: string,
  captainIds: readonly string[],
  data: Partial<Pick<Entrant, 'left' | 'waitingSince' | 'titled'>>,
): Promise<void> {
  await db.entrant.updateMany({ where: { tournamentId, captainId: { in: [...captainIds] } }, data });
}

export function countTitles(db: Db, guildId: string, captainId: string): Promise<number> {
  return db.entrant.count({ where: { captainId, titled: true, tournament: { guildId } } });
}

export async function eraseEntrant(db: Db, captainId: string): Promise<void> {
  await db.entrant.deleteMany({ where: { captainId } });
  await db.tournament.updateMany({ where: { organiserId: captainId }, data: { organiserId: null } });
}

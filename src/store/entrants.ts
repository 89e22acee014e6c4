import type { Db } from './database/index.js';
import type { Entrant } from './tournament-row.js';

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

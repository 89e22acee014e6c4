import type { Seat } from '../game/seat.js';
import type { Tables } from './database/index.js';

export async function hasBacked(tables: Tables, matchId: string, userId: string): Promise<boolean> {
  return (await tables.backing.count({ where: { matchId, userId } })) > 0;
}

export async function saveBacking(
  tables: Tables,
  matchId: string,
  userId: string,
  seat: Seat,
): Promise<void> {
  await tables.backing.createMany({ data: { matchId, userId, seat } });
}

export async function backersOf(
  tables: Tables,
  matchId: string,
  seat: Seat,
  take: number,
): Promise<string[]> {
  const rows = await tables.backing.findMany({ where: { matchId, seat }, take });
  return rows.map(({ userId }) => userId);
}

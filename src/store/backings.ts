import type { Seat } from '../game/seat.js';
import type { Db } from './database/index.js';
import { lockMatch } from './locks.js';

export interface Backing {
  readonly matchId: string;
  readonly userId: string;
  readonly name: string;
  readonly seat: Seat;
}

/**
 * Saves a backing and marks the match for announcing, without changing its revision. Returns the reason if it
 * is refused.
 */
export async function saveBacking(db: Db, backing: Backing): Promise<'closed' | 'repeated' | null> {
  const { matchId: id, userId, seat } = backing;
  // The lock makes the second of a double tap wait, and then find the first.
  if ((await lockMatch(db, id)) !== 'battle') return 'closed';
  if ((await db.backing.count({ where: { matchId: id, userId } })) > 0) return 'repeated';
  await db.backing.create({ data: backing, select: { seat: true } });
  const more = { increment: 1 };
  const tally = seat === 0 ? { firstBackers: more } : { secondBackers: more };
  await db.match.updateMany({ where: { id }, data: { news: more, ...tally } });
  return null;
}

/** The names of a seat's backers. Backings stored by 1.0.0 have no name, and are left out. */
export async function backersOf(db: Db, matchId: string, seat: Seat, take: number): Promise<string[]> {
  const rows = await db.backing.findMany({ where: { matchId, seat }, take });
  return rows.flatMap(({ name }) => name ?? []);
}

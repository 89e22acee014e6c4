import { STRANGER } from './captains.js';
import type { Tables } from './database/index.js';
import { FORGOTTEN } from './record.js';

/** Duels stay, under no name, since they are the opponent's too. Entries and results go with their match. */
export async function eraseCaptain(tables: Tables, id: string): Promise<void> {
  await tables.match.deleteMany({
    where: { kind: { not: 'duel' }, OR: [{ firstId: id }, { secondId: id }] },
  });
  const duels = { OR: [{ firstId: id }, { secondId: id }] };
  await tables.result.updateMany({
    where: { match: duels, opponentId: id },
    data: { opponentId: FORGOTTEN },
  });
  await tables.match.updateMany({ where: { firstId: id }, data: { firstId: FORGOTTEN } });
  await tables.match.updateMany({ where: { secondId: id }, data: { secondId: FORGOTTEN } });
  const own = { where: { captainId: id } };
  await tables.result.deleteMany(own);
  await tables.standing.deleteMany(own);
  await tables.best.deleteMany(own);
  await tables.dmBoard.deleteMany(own);
  await tables.backing.deleteMany({ where: { userId: id } });
  await tables.captain.deleteMany({ where: { id } });
}

export async function eraseRankings(tables: Tables, guildId: string): Promise<void> {
  await tables.standing.deleteMany({ where: { guildId } });
  await tables.best.deleteMany({ where: { guildId } });
  await tables.result.updateMany({ where: { guildId, rating: { not: null } }, data: { rating: null } });
}

/** Erases up to `batch` matches, and with the last of them the server. Answers whether more are left. */
export async function eraseGuildInPart(tables: Tables, guildId: string, batch: number): Promise<boolean> {
  const select = { id: true, firstId: true, secondId: true };
  const matches = await tables.match.findMany({ where: { guildId }, select, take: batch });
  await tables.match.deleteMany({ where: { id: { in: matches.map(({ id }) => id) } } });
  await eraseUnusedNames(
    tables,
    matches.flatMap(({ firstId, secondId }) => [firstId, secondId ?? firstId]),
  );
  if (matches.length === batch) return true;
  await eraseRankings(tables, guildId);
  await tables.guild.deleteMany({ where: { id: guildId } });
  return false;
}

/** Those with no match left anywhere and no preference of their own. */
async function eraseUnusedNames(tables: Tables, ids: readonly string[]): Promise<void> {
  const { dm, pings, text } = STRANGER;
  for (const id of new Set(ids)) {
    const plays = await tables.match.findFirst({
      where: { OR: [{ firstId: id }, { secondId: id }] },
      select: { id: true },
    });
    if (!plays) await tables.captain.deleteMany({ where: { id, dm, pings, text } });
  }
}

import { z } from 'zod';
import { cellName } from '../../src/game/cell.js';
import type { Match } from '../../src/game/match.js';
import { bySeat } from '../../src/game/seat.js';
import { createLog } from '../../src/host/log.js';
import { type Db, openDatabase } from '../../src/store/database/index.js';
import { decode } from '../../src/store/match-row.js';
import { ALL_TIME } from '../../src/store/standings.js';
import type { Duel } from './duel.js';
import type { RaidStory, Standing, StoredMatch, StoredRaid, Story } from './evidence.js';
import { shipAt, typed } from './plan.js';

function historyOf(
  { volleys }: Match,
  entries: readonly { events: string; cause: string | null }[],
): Pick<StoredMatch, 'volleys' | 'shotCauses' | 'endCauses'> {
  const causesOf = (wanted: string): (string | null)[] =>
    entries.flatMap(({ events, cause }) =>
      z
        .array(z.object({ type: z.string() }))
        .parse(JSON.parse(events))
        .filter(({ type }) => type === wanted)
        .map(() => cause),
    );
  return {
    volleys: volleys.map(({ seat, shots, weapon, aim }) => ({
      seat,
      ...(weapon && aim && { weapon, aim: cellName(aim) }),
      shots: shots.map(({ cell, outcome }) => ({ cell: cellName(cell), outcome })),
    })),
    shotCauses: causesOf('fired'),
    endCauses: causesOf('ended'),
  };
}

async function matchesOf(
  tables: Db,
  { captains: [firstId, secondId], plan: { mode } }: Story,
): Promise<StoredMatch[]> {
  const rows = await tables.match.findMany({
    where: { firstId, secondId },
    orderBy: { createdAt: 'asc' },
    include: {
      entries: { orderBy: { revision: 'asc' } },
      results: { select: { captainId: true, won: true } },
    },
  });
  return rows.map(({ entries, results, ...row }) => {
    const { id, match } = decode(row);
    const captains = [row.firstId, row.secondId] as const;
    const { ending } = match;
    return {
      id,
      fleets: match.fleets.map((fleet) =>
        typed(
          mode,
          fleet.toSorted((a, b) => a.slot - b.slot),
        ),
      ),
      ...historyOf(match, entries),
      changedAt: (row.finishedAt ?? row.changedAt).getTime() - performance.timeOrigin,
      ending: ending && {
        winnerId: ending.winner === null ? null : captains[ending.winner],
        reason: ending.reason,
      },
      results,
    };
  });
}

/** Adds to each story what the database holds of it, and answers with the standings. */
export async function readDatabase(url: string, duels: readonly Duel[]): Promise<Standing[]> {
  const database = await openDatabase(url, createLog('error'));
  try {
    for (const { story } of duels) {
      story.stored.push(...(await database.run((tables) => matchesOf(tables, story))));
    }
    const select = { captainId: true, wins: true, losses: true } as const;
    return await database.run((tables) => tables.standing.findMany({ where: { period: ALL_TIME }, select }));
  } finally {
    await database.close();
  }
}

export async function readRaids(url: string, { channelId }: RaidStory): Promise<StoredRaid[]> {
  const database = await openDatabase(url, createLog('error'));
  try {
    const rows = await database.run((tables) =>
      tables.match.findMany({
        where: { kind: 'raid', channelId },
        orderBy: { createdAt: 'asc' },
        include: { entries: { orderBy: { revision: 'asc' } }, gunners: true },
      }),
    );
    return rows.map(({ entries, gunners, ...row }) => {
      const { match } = decode(row);
      return {
        ...historyOf(match, entries),
        fleets: bySeat((seat) => match.fleets[seat].map((berth) => shipAt('harbor', berth))),
        gunners: Object.fromEntries(gunners.map(({ move, captainId }) => [move, captainId])),
        winner: match.ending?.winner ?? null,
      };
    });
  } finally {
    await database.close();
  }
}

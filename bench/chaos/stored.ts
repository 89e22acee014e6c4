import { cellName } from '../../src/game/cell.js';
import type { Match } from '../../src/game/match.js';
import { bySeat } from '../../src/game/seat.js';
import type { Db } from '../../src/store/database/index.js';
import { decode } from '../../src/store/match-row.js';
import { ALL_TIME } from '../../src/store/standings.js';
import { type Causes, causesIn } from './causes.js';
import type { Duel } from './duel.js';
import type { RaidStory, StoredMatch, StoredRaid, Story, WinsAndLosses } from './evidence.js';
import { shipAt, typed } from './plan.js';

function historyOf(
  { volleys }: Match,
  { shotCauses, endCauses }: Causes,
): Pick<StoredMatch, 'volleys' | 'shotCauses' | 'endCauses'> {
  return {
    volleys: volleys.map(({ seat, shots, weapon, aim }) => ({
      seat,
      ...(weapon && aim && { weapon, aim: cellName(aim) }),
      shots: shots.map(({ cell, outcome }) => ({ cell: cellName(cell), outcome })),
    })),
    shotCauses,
    endCauses,
  };
}

async function matchesOf(
  tables: Db,
  { captains: [firstId, secondId], plan: { mode } }: Story,
): Promise<StoredMatch[]> {
  const rows = await tables.match.findMany({
    where: { firstId, secondId },
    orderBy: { createdAt: 'asc' },
    include: { results: { select: { captainId: true, won: true } } },
  });
  const stored = rows.map(async ({ results, ...row }) => {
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
      ...historyOf(match, await causesIn(tables, row)),
      changedAt: (row.finishedAt ?? row.changedAt).getTime() - performance.timeOrigin,
      ending: ending && {
        winnerId: ending.winner === null ? null : captains[ending.winner],
        reason: ending.reason,
      },
      results,
    };
  });
  return Promise.all(stored);
}

/** Adds to each story what the database holds of it, and answers with the standings. */
export async function readDatabase(tables: Db, duels: readonly Duel[]): Promise<WinsAndLosses[]> {
  for (const { story } of duels) story.stored.push(...(await matchesOf(tables, story)));
  const select = { captainId: true, wins: true, losses: true } as const;
  return tables.standing.findMany({ where: { period: ALL_TIME }, select });
}

export async function readRaids(tables: Db, { kind, channelId }: RaidStory): Promise<StoredRaid[]> {
  const rows = await tables.match.findMany({
    where: { kind, channelId },
    orderBy: [{ number: 'asc' }, { createdAt: 'asc' }],
    include: { gunners: true },
  });
  const stored = rows.map(async ({ gunners, ...row }) => {
    const { match } = decode(row);
    const ownMoves = match.volleys.flatMap(({ seat }, move) => (seat === 0 ? [[move, row.firstId]] : []));
    return {
      ...historyOf(match, await causesIn(tables, row)),
      size: match.rules.size,
      fleets: bySeat((seat) => match.fleets[seat].map((berth) => shipAt('harbor', berth))),
      gunners: Object.fromEntries(
        kind === 'raid' ? gunners.map(({ move, captainId }) => [move, captainId]) : ownMoves,
      ),
      winner: match.ending?.winner ?? null,
    };
  });
  return Promise.all(stored);
}

/** The shortest arena outlasts a short run, so this cuts its length to nothing. The bot then calls time itself. */
export async function cutArenaShort(tables: Db, channelId: string): Promise<void> {
  const { id, settings } = await tables.tournament.findFirstOrThrow({
    where: { channelId, state: 'running' },
  });
  const shortened = JSON.stringify({ ...JSON.parse(settings), minutes: 0 });
  await tables.tournament.update({ where: { id }, data: { settings: shortened } });
}

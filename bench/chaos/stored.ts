import { z } from 'zod';
import { cellName } from '../../src/game/cell.js';
import type { Match } from '../../src/game/match.js';
import { bySeat } from '../../src/game/seat.js';
import type { Db } from '../../src/store/database/index.js';
import { STAGES, trimmedKey } from '../../src/store/entries.js';
import { writeFact } from '../../src/store/facts.js';
import { decode } from '../../src/store/match-row.js';
import { ALL_TIME } from '../../src/store/standings.js';
import type { Duel } from './duel.js';
import type { RaidStory, StoredMatch, StoredRaid, Story, WinsAndLosses } from './evidence.js';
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
export async function readDatabase(tables: Db, duels: readonly Duel[]): Promise<WinsAndLosses[]> {
  for (const { story } of duels) story.stored.push(...(await matchesOf(tables, story)));
  const select = { captainId: true, wins: true, losses: true } as const;
  return tables.standing.findMany({ where: { period: ALL_TIME }, select });
}

export async function readRaids(tables: Db, { kind, channelId }: RaidStory): Promise<StoredRaid[]> {
  const rows = await tables.match.findMany({
    where: { kind, channelId },
    orderBy: [{ number: 'asc' }, { createdAt: 'asc' }],
    include: { entries: { orderBy: { revision: 'asc' } }, gunners: true },
  });
  return rows.map(({ entries, gunners, ...row }) => {
    const { match } = decode(row);
    const ownMoves = match.volleys.flatMap(({ seat }, move) => (seat === 0 ? [[move, row.firstId]] : []));
    return {
      ...historyOf(match, entries),
      size: match.rules.size,
      fleets: bySeat((seat) => match.fleets[seat].map((berth) => shipAt('harbor', berth))),
      gunners: Object.fromEntries(
        kind === 'raid' ? gunners.map(({ move, captainId }) => [move, captainId]) : ownMoves,
      ),
      winner: match.ending?.winner ?? null,
    };
  });
}

/**
 * The bot trims a match's entries an hour after it ends, and the checks need them all. This marks every match
 * that will ever end as already trimmed.
 */
export async function keepEntries(tables: Db): Promise<void> {
  for (const stage of STAGES) await writeFact(tables, trimmedKey(stage), '9999-01-01T00:00:00.000Z');
}

/** The shortest arena outlasts a short run, so this cuts its length to nothing. The bot then calls time itself. */
export async function cutArenaShort(tables: Db, channelId: string): Promise<void> {
  const { id, settings } = await tables.tournament.findFirstOrThrow({
    where: { channelId, state: 'running' },
  });
  const shortened = JSON.stringify({ ...JSON.parse(settings), minutes: 0 });
  await tables.tournament.update({ where: { id }, data: { settings: shortened } });
}

import { z } from 'zod';
import { DUEL_MODES } from '../game/rules.js';
import { bySeatSchema, seatSchema } from '../game/schema.js';
import type { Db } from './database/index.js';
import type { Entrant, Tournament as TournamentRow } from './generated/sqlite/client.js';
import { PACES } from './snapshot.js';

const stateSchema = z.enum(['open', 'running', 'over', 'cancelled']);
const LIVE = { in: ['open', 'running'] };

const settingsSchema = z.object({
  name: z.string().nullable(),
  mode: z.enum(DUEL_MODES),
  pace: z.enum(PACES),
  bestOf: z.int(),
  language: z.string(),
  /** Whether it starts by itself when sign-up ends, rather than being called off. */
  isTimed: z.boolean(),
  /** Whether the bot may start threads in its channel. */
  threads: z.boolean(),
});

const pairingSchema = z.object({
  round: z.int(),
  sides: bySeatSchema(z.int().nullable()).readonly(),
  wins: bySeatSchema(z.int()).readonly(),
  first: seatSchema,
  settled: z.boolean(),
  winner: seatSchema.nullable(),
});

const playSchema = z.object({
  bracket: z.array(pairingSchema).readonly(),
  /** Each pairing's present match and its thread, at the same index as in `bracket`. */
  matchIds: z.array(z.string().nullable()).readonly(),
  threadIds: z.array(z.string().nullable()).readonly(),
});

export type TournamentSettings = Readonly<z.infer<typeof settingsSchema>>;
export type { Entrant };

export interface TournamentRecord
  extends Omit<TournamentRow, 'state' | 'settings' | 'bracket'>,
    Readonly<z.infer<typeof playSchema>> {
  readonly state: z.infer<typeof stateSchema>;
  readonly settings: TournamentSettings;
  /** The entrants in order of seed. Anyone who used /forget is missing. */
  readonly entrants: readonly Entrant[];
}

const WITH_ENTRANTS = { entrants: { orderBy: { seed: 'asc' } } } as const;
export const NOT_STARTED = { bracket: [], matchIds: [], threadIds: [] };

function decode(row: TournamentRow & { entrants: Entrant[] }): TournamentRecord {
  return {
    ...row,
    state: stateSchema.parse(row.state),
    settings: settingsSchema.parse(JSON.parse(row.settings)),
    ...(row.bracket === null ? NOT_STARTED : playSchema.parse(JSON.parse(row.bracket))),
  };
}

export async function loadTournament(db: Db, id: string): Promise<TournamentRecord | null> {
  const row = await db.tournament.findUnique({ where: { id }, include: WITH_ENTRANTS });
  return row && decode(row);
}

export async function liveTournaments(db: Db, guildId: string): Promise<TournamentRecord[]> {
  return (await db.tournament.findMany({ where: { guildId, state: LIVE }, include: WITH_ENTRANTS })).map(
    decode,
  );
}

export async function lastTournament(db: Db, guildId: string): Promise<TournamentRecord | null> {
  const row = await db.tournament.findFirst({
    where: { guildId, state: 'over' },
    orderBy: { changedAt: 'desc' },
    include: WITH_ENTRANTS,
  });
  return row && decode(row);
}

export async function insertTournament(db: Db, record: TournamentRecord): Promise<void> {
  const { id, guildId, channelId, organiserId, state, closesAt, changedAt } = record;
  const settings = JSON.stringify(record.settings);
  await db.tournament.create({
    data: { id, guildId, channelId, organiserId, state, closesAt, changedAt, settings },
  });
}

export async function saveProgress(
  db: Db,
  { id, state, bracket, matchIds, threadIds, changedAt }: TournamentRecord,
): Promise<void> {
  await db.tournament.updateMany({
    where: { id },
    data: { state, changedAt, bracket: JSON.stringify({ bracket, matchIds, threadIds }) },
  });
}

export async function savePosts(
  db: Db,
  id: string,
  data: { messageId: string } | { crowned: true },
): Promise<void> {
  await db.tournament.updateMany({ where: { id }, data });
}

export async function addEntrant(
  db: Db,
  entrant: Pick<Entrant, 'tournamentId' | 'captainId' | 'seed'>,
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
  data: { seed: number } | { played: true } | { titled: true },
): Promise<void> {
  await db.entrant.updateMany({ where: { tournamentId, captainId: { in: [...captainIds] } }, data });
}

export function countTitles(db: Db, guildId: string, captainId: string): Promise<number> {
  return db.entrant.count({ where: { captainId, titled: true, tournament: { guildId } } });
}

/** Every stored tournament that the captain entered or organised. */
export async function tournamentsOf(
  db: Db,
  captainId: string,
): Promise<{ id: string; guildId: string; isLive: boolean }[]> {
  const select = { id: true, guildId: true, state: true };
  const entries = await db.entrant.findMany({ where: { captainId }, select: { tournament: { select } } });
  const organised = await db.tournament.findMany({ where: { organiserId: captainId }, select });
  return [...entries.map(({ tournament }) => tournament), ...organised].map(({ id, guildId, state }) => ({
    id,
    guildId,
    isLive: LIVE.in.includes(state),
  }));
}

export async function eraseEntrant(db: Db, captainId: string): Promise<void> {
  await db.entrant.deleteMany({ where: { captainId } });
  await db.tournament.updateMany({ where: { organiserId: captainId }, data: { organiserId: null } });
}

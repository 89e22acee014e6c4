import { liveMatchesIn, liveMatchesOf, loadMatch } from '../store/matches.js';
import { unschedule } from '../store/schedule.js';
import { DamagedMatchError, type Service } from './service.js';
import { isHunt, isInvited, recordOf, type Table, tableOf } from './table.js';

/** Where a command was given. A DM has no server. */
export interface Place {
  readonly guildId: string | null;
  readonly channelId: string;
}

export type Purpose = 'place' | 'fire' | 'look' | 'leave';

const SUITS: Readonly<Record<Purpose, (table: Table, captainId: string) => boolean>> = {
  place: ({ phase }) => phase === 'placement',
  fire: ({ phase }) => phase === 'battle',
  look: ({ phase }) => phase !== 'challenge',
  leave: (table, captainId) => !isInvited(recordOf(table), captainId),
};

/** More than any one message can list. */
const MAX_LISTED = 100;

export async function findTable({ database }: Service, id: string): Promise<Table | null> {
  const record = await database.run((tables) => loadMatch(tables, id));
  return record && tableOf(record);
}

/** A row that cannot be read is taken off the schedule, or it would come due for ever. */
export async function unlessDamaged<T>(
  { database, log }: Service,
  load: () => Promise<T>,
): Promise<T | null> {
  try {
    return await load();
  } catch (err) {
    if (!(err instanceof DamagedMatchError)) throw err;
    log.error({ err, matchId: err.matchId }, 'a damaged match was set aside');
    await database.run((tables) => unschedule(tables, err.matchId));
    return null;
  }
}

/** A captain's live matches and hunts in every server, oldest first. */
export async function tablesOfCaptain({ database }: Service, captainId: string): Promise<Table[]> {
  const records = await database.run((tables) => liveMatchesOf(tables, captainId));
  return records.map((record) => tableOf(record));
}

/** The live matches of a server or of one channel, the last to change first. */
export async function tablesIn(
  { database }: Service,
  where: { guildId: string; channelId?: string },
): Promise<Table[]> {
  const records = await database.run((tables) => liveMatchesIn(tables, where, MAX_LISTED));
  return records.map((record) => tableOf(record));
}

export function isHeldIn({ channelId, posted }: Table, channel: string): boolean {
  return channelId === channel || posted?.channelId === channel;
}

/**
 * The matches that a command could mean: those in the right phase in this channel, else in this server.
 * A shot goes to a duel in this channel before a hunt.
 * With none in that phase, the nearest in any phase, so that the refusal can say what is wrong.
 */
export async function candidates(
  service: Service,
  captainId: string,
  place: Place,
  purpose: Purpose,
): Promise<readonly Table[]> {
  const live = await tablesOfCaptain(service, captainId);
  const inReach = live.filter(({ guildId }) => place.guildId === null || guildId === place.guildId);
  const suited = inReach.filter((table) => SUITS[purpose](table, captainId));
  const isHere = (table: Table): boolean => isHeldIn(table, place.channelId);
  const nearest = prefer(suited.length > 0 ? suited : inReach, isHere);
  if (purpose === 'look' || purpose === 'leave') return nearest;

  const meant = prefer(nearest, (table) => isHere(table) && !isHunt(table));
  const playable = meant.filter((table) => suited.includes(table) && awaits(table, captainId));
  // Where every answer would be a refusal, there is nothing to ask about.
  if (playable.length === 0) return meant.slice(0, 1);
  // It is always a hunter's turn, which is no sign that a shot out of turn was meant for the hunt.
  return playable.every(isHunt) ? meant : playable;
}

function awaits(table: Table, captainId: string): boolean {
  const view = table.seenBy(captainId);
  return (
    view !== null && (view.phase === 'battle' ? view.turn === view.viewer : !view.grids[view.viewer].ready)
  );
}

/** Those that pass the test or, if none does, all. */
function prefer(tables: readonly Table[], test: (table: Table) => boolean): readonly Table[] {
  const preferred = tables.filter(test);
  return preferred.length > 0 ? preferred : tables;
}

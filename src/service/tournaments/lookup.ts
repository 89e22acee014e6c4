import { type Result, refuse } from '../../game/result.js';
import type { Captain } from '../../store/captains.js';
import type { Db } from '../../store/database/index.js';
import { listingsOf } from '../../store/listings.js';
import { lockGuild } from '../../store/locks.js';
import { isLive, type TournamentRecord } from '../../store/tournament-row.js';
import { lastTournament, loadTournament, unfinishedTournaments } from '../../store/tournaments.js';
import { captainsNamed, withNames } from '../captains.js';
import { scheduleTournamentChore } from '../competition/progress.js';
import { query, transact, undoUnlessOk } from '../database.js';
import type { NamedListing } from '../handle.js';
import type { AnyRefusal } from '../refusal.js';
import type { Service } from '../service.js';

export type { PairingRecord, TournamentSettings } from '../../store/tournament-row.js';
export { isLive };

export interface Tournament extends TournamentRecord {
  /** The name and preferences of an entrant or of the organiser. */
  captain(id: string | null): Captain;
}

export type Attempt<T> = Promise<Result<T, AnyRefusal>>;

export async function named(service: Service, record: TournamentRecord): Promise<Tournament> {
  const ids = [record.organiserId, ...record.entrants.map(({ captainId }) => captainId)];
  return { ...record, captain: await captainsNamed(service, ids, record.guildId) };
}

export async function findTournament(service: Service, id: string): Promise<Tournament | null> {
  const record = await query(service, (db) => loadTournament(db, id));
  return record && named(service, record);
}

/** A server's live tournaments. An unreadable one is left out, and handed to its chore to be called off. */
export async function liveTournaments(db: Db, guildId: string, now: Date): Promise<TournamentRecord[]> {
  const records = await unfinishedTournaments(db, guildId);
  for (const record of records) if (record.isNewlyDamaged) await scheduleTournamentChore(db, record, now);
  return records.filter(isLive);
}

/** A server's live tournaments or, if there is none, the last one to finish. */
export async function tournamentsIn(service: Service, guildId: string): Promise<Tournament[]> {
  const records = await query(service, async (db) => {
    const live = await liveTournaments(db, guildId, service.now());
    return live.length > 0 ? live : [await lastTournament(db, guildId)];
  });
  return Promise.all(records.flatMap((record) => (record ? named(service, record) : [])));
}

export function matchIdsOf({ pairings }: TournamentRecord): string[] {
  return pairings.flatMap(({ matchId }) => matchId ?? []);
}

/** The matches that are being played, oldest first. */
export async function matchesIn(service: Service, tournament: TournamentRecord): Promise<NamedListing[]> {
  return withNames(service, await query(service, (db) => listingsOf(db, matchIdsOf(tournament))));
}

/** Runs `job` on the tournament as it is once its server is locked, unless it has ended by then. */
export function locked<T>(
  service: Service,
  { id, guildId }: Pick<TournamentRecord, 'id' | 'guildId'>,
  job: (db: Db, current: TournamentRecord) => Attempt<T>,
): Attempt<T> {
  return transact(service, (db) =>
    undoUnlessOk(db, async () => {
      await lockGuild(db, guildId);
      const current = await loadTournament(db, id);
      return current && isLive(current) ? job(db, current) : refuse({ code: 'tournament-over' });
    }),
  );
}

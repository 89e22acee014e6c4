import { z } from 'zod';
import { ok } from '../../game/result.js';
import { readJson } from '../../game/schema.js';
import type { Db } from '../../store/database/index.js';
import type { TournamentRecord } from '../../store/tournament-row.js';
import { updateTournament } from '../../store/tournaments.js';
import type { Service } from '../service.js';
import { claimGuests } from '../subscriptions.js';
import { after, MINUTE } from '../time.js';
import { locked } from './lookup.js';

const NOTICE = 15 * MINUTE;
const idsSchema = z.array(z.string());

/** When the reminder before a timed start is due, or null if none is owed. */
export function reminderTime({ state, settings, reminded, closesAt }: TournamentRecord): Date | null {
  return state === 'open' && settings.isTimed && !reminded ? after(closesAt, -NOTICE) : null;
}

/** A tournament that is given its start after its reminder would be due gets none, since that start is news. */
export async function skipLateReminder(db: Db, tournament: TournamentRecord, now: Date): Promise<void> {
  const dueAt = reminderTime(tournament);
  if (dueAt && dueAt < now) await updateTournament(db, tournament.id, { reminded: true });
}

/**
 * Chooses whom the reminder mentions: `entrants` and, unless `lastWeek` is null, last week's and some who pressed
 * Notify me. The choice is stored, so that a second try mentions the same people. Returns null if the reminder is
 * no longer owed.
 */
export async function claimReminder(
  service: Service,
  tournament: TournamentRecord,
  entrants: readonly string[],
  lastWeek: readonly string[] | null,
): Promise<string[] | null> {
  const claimed = await locked(service, tournament, async (db, current) => {
    if (reminderTime(current) === null || isRetimed(current, tournament)) return ok(null);
    if (current.toRemind !== null) return ok(readJson(idsSchema, current.toRemind) ?? [...entrants]);
    const entered = current.entrants.map(({ captainId }) => captainId);
    const guests =
      lastWeek && (await claimGuests(db, current.guildId, { entrants: entered, lastWeek }, service.now()));
    const ids = [...entrants, ...(guests ?? [])];
    await updateTournament(db, current.id, { toRemind: JSON.stringify(ids) });
    return ok(ids);
  });
  return claimed.ok ? claimed.value : null;
}

function isRetimed(current: TournamentRecord, before: TournamentRecord): boolean {
  return current.settings.retimings !== before.settings.retimings;
}

/** Records that a post about the start has been made. If the start has changed since, it is still owed. */
export async function noteTold(
  service: Service,
  tournament: TournamentRecord,
  post: 'reminder' | 'new-time',
): Promise<void> {
  await locked(service, tournament, async (db, current) => {
    const change =
      post === 'reminder'
        ? { reminded: true, toRemind: null }
        : { settings: { ...current.settings, owesNewTime: false } };
    if (!isRetimed(current, tournament)) await updateTournament(db, current.id, change);
    return ok(null);
  });
}

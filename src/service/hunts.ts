import { apply } from '../game/engine.js';
import { newMatch } from '../game/match.js';
import { seededRandom } from '../game/random.js';
import { refuse } from '../game/result.js';
import { PRESETS, type Rules } from '../game/rules.js';
import { allowanceUsed, spendAllowance } from '../store/allowances.js';
import { SOLO_BOARD } from '../store/bests.js';
import { liveMatchesOf } from '../store/matches.js';
import { COMPUTER, type Kind } from '../store/record.js';
import { latestResults } from '../store/results.js';
import type { Admission } from './change.js';
import { type Hunter, type Ranked, rankedHunter } from './leaderboard.js';
import { findTable } from './lookup.js';
import { openMatch } from './open-match.js';
import type { Caller, Outcome, Service, Venue } from './service.js';
import { type Table, tableOf } from './table.js';
import { dayOf, nextDay } from './timing.js';

export interface Hunt {
  /** Must be of the `solo` mode. */
  readonly rules: Rules;
  /** Used and forgotten: it is as secret as the fleet. */
  readonly seed?: number | undefined;
}

/** A captain has one solo hunt at a time in each server. */
export function startSolo(service: Service, caller: Caller, venue: Venue, hunt: Hunt): Promise<Outcome> {
  return openHunt(service, caller, 'solo', venue, hunt, async (tables) => {
    const live = await liveMatchesOf(tables, caller.id);
    const running = live.find(({ kind, guildId }) => kind === 'solo' && guildId === venue.guildId);
    return running ? refuse({ code: 'hunt-running', table: tableOf(running) }) : null;
  });
}

/** Each captain gets a fleet of their own, so that nobody can scout it for another. */
export function startDaily(service: Service, caller: Caller, venue: Venue): Promise<Outcome> {
  const now = service.now();
  const allowance = ['daily', venue.guildId, caller.id];
  return openHunt(service, caller, 'daily', venue, { rules: PRESETS.solo }, async (tables) => {
    const live = await liveMatchesOf(tables, caller.id);
    const running = live.find(({ kind, guildId }) => kind === 'daily' && guildId === venue.guildId);
    if (running) return refuse({ code: 'hunt-running', table: tableOf(running) });
    if ((await allowanceUsed(tables, allowance, now)) > 0)
      return refuse({ code: 'daily-spent', next: nextDay(now) });
    await spendAllowance(tables, allowance, nextDay(now));
    return null;
  });
}

/** A captain's entry on the solo board or, given a day, on that day's. */
export function huntRank(
  { database }: Service,
  guildId: string,
  captainId: string,
  day: Date | null,
): Promise<Ranked<Hunter> | null> {
  return database.run((tables) =>
    rankedHunter(tables, { guildId, board: day ? dayOf(day) : SOLO_BOARD }, captainId),
  );
}

/** The daily hunt that the captain won today, if any. */
export async function todaysWin(service: Service, guildId: string, captainId: string): Promise<Table | null> {
  const [last] = await service.database.run((tables) =>
    latestResults(tables, { guildId, captainId }, ['daily'], 1),
  );
  const table = last && (await findTable(service, last.matchId));
  return table && dayOf(table.createdAt) === dayOf(service.now()) ? table : null;
}

export async function openHunt(
  service: Service,
  caller: Caller,
  kind: Kind,
  venue: Venue,
  { rules, seed }: Hunt,
  admit: Admission,
): Promise<Outcome> {
  const random = seed === undefined ? service.random : seededRandom(seed);
  const start = apply(
    newMatch(rules),
    { type: 'accept' },
    { type: 'fill', seat: 1, random },
    { type: 'ready', seat: 1 },
  );
  if (!start.ok) return start;
  const terms = { seeded: seed !== undefined };
  const captains = [caller.id, COMPUTER] as const;
  return openMatch(
    service,
    { kind, venue, captains, start: start.value, terms, cause: caller.requestId },
    admit,
  );
}

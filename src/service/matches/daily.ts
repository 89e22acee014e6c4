import { orientationsOf } from '../../game/orientations.js';
import { pick } from '../../game/random.js';
import { refuse } from '../../game/result.js';
import { PRESETS } from '../../game/rules.js';
import { allowanceUses, spendAllowance } from '../../store/allowances.js';
import type { ServerVenue } from '../../store/record.js';
import { latestResults } from '../../store/results.js';
import { query } from '../database.js';
import type { MatchHandle } from '../handle.js';
import type { Changed } from '../refusal.js';
import type { Caller, Service } from '../service.js';
import { dayOf, nextDay } from '../time.js';
import { DAILY_RULES, fleetOfTheDay } from './daily-fleet.js';
import { newHunt, oneAtATime } from './hunts.js';
import { findMatch } from './lookup.js';
import { openMatch } from './open-match.js';

/** Each captain gets the day's fleet in a random orientation, so that a friend's moves cannot simply be copied. */
export async function startDaily(service: Service, caller: Caller, venue: ServerVenue): Promise<Changed> {
  const { random } = service;
  const now = service.now();
  const fleet = await fleetOfTheDay(service, { guildId: venue.guildId, day: dayOf(now) });
  const start = (): ReturnType<typeof newHunt> =>
    fleet === 'classic'
      ? newHunt(PRESETS.solo, { random })
      : newHunt(DAILY_RULES, { vessels: pick(orientationsOf(DAILY_RULES, fleet.vessels), random) });
  const settings = fleet === 'classic' ? {} : { par: fleet.par };
  const seats = [{ kind: 'user', id: caller.id }, { kind: 'computer' }] as const;
  const allowance = ['daily', venue.guildId, caller.id];
  // The hunt is dated `now`, so that it belongs to its fleet's day even if midnight has passed since.
  return openMatch(service, { kind: 'daily', venue, seats, start, settings, caller, now }, async (db) => {
    const running = await oneAtATime(db, caller, 'daily', venue);
    if (running) return running;
    if ((await allowanceUses(db, allowance, now)).length > 0)
      return refuse({ code: 'daily-spent', next: nextDay(now) });
    await spendAllowance(db, allowance, nextDay(now));
    return null;
  });
}

/** The daily hunt that the captain won today, if any. */
export async function todaysWin(
  service: Service,
  guildId: string,
  captainId: string,
): Promise<MatchHandle | null> {
  const [last] = await query(service, (db) => latestResults(db, { guildId, captainId }, ['daily'], 1));
  const hunt = last && (await findMatch(service, last.matchId));
  return hunt && dayOf(hunt.createdAt) === dayOf(service.now()) ? hunt : null;
}

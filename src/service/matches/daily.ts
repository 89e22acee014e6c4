import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Step } from '../../game/engine.js';
import { missesBy } from '../../game/match.js';
import { pick } from '../../game/random.js';
import { refuse } from '../../game/result.js';
import { asHunt, PRESETS, type Rules } from '../../game/rules.js';
import { orientationsOf, type Vessel } from '../../game/vessel.js';
import { allowanceUses, spendAllowance } from '../../store/allowances.js';
import type { Db } from '../../store/database/index.js';
import { lockGuild } from '../../store/locks.js';
import type { ServerVenue } from '../../store/record.js';
import { latestResults } from '../../store/results.js';
import {
  type DailyFleet,
  isClassicDay,
  loadDailyFleet,
  type ServerDay,
  saveDailyFleet,
} from '../../store/server-days.js';
import { query, transact } from '../database.js';
import { overEverywhere, type Today } from '../days.js';
import { dayOfHunt, type MatchHandle } from '../handle.js';
import type { Changed } from '../refusal.js';
import type { Caller, Service } from '../service.js';
import { after } from '../time.js';
import { type Hiding, newHunt, oneAtATime } from './hunts.js';
import { findMatch } from './lookup.js';
import { openMatch } from './opening.js';
import { pilotMove } from './pilots.js';

const DAILY_RULES: Rules = asHunt(PRESETS.arsenal);

/**
 * The fleet that a server hunts on a day, which is drawn for whoever asks first. A day is `classic` if its
 * first hunt began under a release that gave each captain a Classic fleet of their own.
 */
function fleetOfTheDay(service: Service, when: ServerDay): Promise<DailyFleet | 'classic'> {
  const settled = async (db: Db): Promise<DailyFleet | 'classic' | null> => {
    await lockGuild(db, when.guildId);
    return (await loadDailyFleet(db, when)) ?? ((await isClassicDay(db, when)) ? 'classic' : null);
  };
  // Members who start together wait for one draw, since finding its par takes eight whole hunts.
  return service.dailyDraws.run(when.guildId, async () => {
    const known = await transact(service, settled);
    if (known) return known;
    const vessels = dailyHunt({ random: service.random }).match.fleets[1];
    const drawn = { vessels, par: await parOf(service, vessels) };
    return transact(service, async (db) => {
      // Another process may have stored its own draw meanwhile.
      const first = await settled(db);
      if (!first) await saveDailyFleet(db, when, drawn);
      return first ?? drawn;
    });
  });
}

/** The admiral's mean number of misses over the fleet's eight orientations, rounded. */
async function parOf(service: Service, fleet: readonly Vessel[]): Promise<number> {
  const orientations = orientationsOf(DAILY_RULES, fleet);
  let misses = 0;
  for (const vessels of orientations) {
    let step = dailyHunt({ vessels });
    while (step.match.phase === 'battle') {
      await yieldToEventLoop();
      step = pilotMove(service, step, 0, 'admiral');
    }
    misses += missesBy(step.match.volleys, 0);
  }
  return Math.round(misses / orientations.length);
}

function dailyHunt(hiding: Hiding): Step {
  const hunt = newHunt(DAILY_RULES, hiding);
  if (!hunt.ok) throw new RangeError(`The daily fleet was refused: ${hunt.refusal.code}`);
  return hunt.value;
}

/** Each captain gets the day's fleet in a random orientation, so that a friend's moves cannot simply be copied. */
export async function startDaily(
  service: Service,
  caller: Caller,
  venue: ServerVenue,
  { day, endsAt }: Today,
): Promise<Changed> {
  const { random } = service;
  const fleet = await fleetOfTheDay(service, { guildId: venue.guildId, day });
  const start = (): ReturnType<typeof newHunt> =>
    fleet === 'classic'
      ? newHunt(PRESETS.solo, { random })
      : newHunt(DAILY_RULES, { vessels: pick(orientationsOf(DAILY_RULES, fleet.vessels), random) });
  const settings = fleet === 'classic' ? { day } : { day, par: fleet.par };
  const seats = [{ kind: 'user', id: caller.id }, { kind: 'computer' }] as const;
  const allowance = ['daily', venue.guildId, caller.id];
  // The time at which a try expires also says which day it was for, whatever becomes of the server's time zone.
  const expiresAt = overEverywhere(day);
  return openMatch(service, { kind: 'daily', venue, seats, start, settings, caller }, async (db) => {
    const running = await oneAtATime(db, caller, 'daily', venue);
    if (running) return running;
    if ((await allowanceUses(db, allowance, after(expiresAt, -1))).length > 0)
      return refuse({ code: 'daily-spent', next: endsAt });
    await spendAllowance(db, allowance, expiresAt);
    return null;
  });
}

/** The daily hunt that the captain won on this day, if it is their latest. */
export async function winOn(
  service: Service,
  { guildId, day }: ServerDay,
  captainId: string,
): Promise<MatchHandle | null> {
  const [last] = await query(service, (db) => latestResults(db, { guildId, captainId }, ['daily'], 1));
  const hunt = last && (await findMatch(service, last.matchId));
  return hunt && dayOfHunt(hunt) === day ? hunt : null;
}

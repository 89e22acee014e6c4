import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Step } from '../../game/engine.js';
import { missesBy } from '../../game/match.js';
import { orientationsOf } from '../../game/orientations.js';
import { asHunt, PRESETS, type Rules } from '../../game/rules.js';
import type { Vessel } from '../../game/vessel.js';
import {
  type DailyFleet,
  isDailyBegun,
  loadDailyFleet,
  type ServerDay,
  saveDailyFleet,
} from '../../store/daily-fleets.js';
import type { Db } from '../../store/database/index.js';
import { lockGuild } from '../../store/locks.js';
import { transact } from '../database.js';
import type { Service } from '../service.js';
import { type Hiding, newHunt } from './hunts.js';
import { pilotMove } from './pilots.js';

export const DAILY_RULES: Rules = asHunt(PRESETS.arsenal);

/**
 * The fleet that a server hunts on a day, which is drawn for whoever asks first. A day is `classic` if its
 * first hunt began under a release that gave each captain a Classic fleet of their own.
 */
export function fleetOfTheDay(service: Service, when: ServerDay): Promise<DailyFleet | 'classic'> {
  const settled = async (db: Db): Promise<DailyFleet | 'classic' | null> => {
    await lockGuild(db, when.guildId);
    return (await loadDailyFleet(db, when)) ?? ((await isDailyBegun(db, when)) ? 'classic' : null);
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

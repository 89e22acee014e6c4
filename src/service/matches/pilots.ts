import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { apply, type Step } from '../../game/engine.js';
import { turnOf } from '../../game/match.js';
import { other, type Seat } from '../../game/seat.js';
import { view } from '../../game/view.js';
import type { MatchRecord } from '../../store/record.js';
import { type Habits, learnHabits, nextActions, strategyNamed } from '../../strategy/index.js';
import { userAt } from '../seats.js';
import type { Service } from '../service.js';
import { pastFleets } from '../spectators/history.js';

/**
 * Plays the moves of the computer, or of any other strategy, until a person must fire. They are saved
 * together with the move that prompted them, so that a restart cannot fall between the two.
 */
export async function autopilot(
  service: Service,
  { seats, settings }: MatchRecord,
  start: Step,
): Promise<Step> {
  let step = start;
  let habits: Habits | undefined;
  while (step.match.phase === 'battle') {
    const seat = turnOf(step.match);
    const pilot = settings.pilots[seat];
    if (pilot === null) break;
    const quarry = userAt({ seats }, other(seat));
    if (pilot === 'admiral' && seats[seat].kind === 'computer' && quarry !== null) {
      habits ??= learnHabits(await pastFleets(service, quarry));
    }
    await yieldToEventLoop();
    step = pilotMove(service, step, seat, pilot, habits);
  }
  return step;
}

/** One move by a strategy, from the same view and through the same rules as a person's. */
export function pilotMove(
  { random }: Service,
  { match, events }: Step,
  seat: Seat,
  pilot: string,
  habits?: Habits,
): Step {
  const strategy = strategyNamed(pilot);
  if (!strategy) throw new RangeError(`No strategy is named ${pilot}`);
  const moved = apply(match, ...nextActions(strategy, view(match, seat), random, habits));
  if (!moved.ok || moved.value.events.length === 0)
    throw new RangeError(`The ${pilot} strategy made no legal move`);
  return { match: moved.value.match, events: [...events, ...moved.value.events] };
}

import type { Area } from '../../game/cell.js';
import { gridOf, PRESETS, type Rules } from '../../game/rules.js';
import { addScaled, type Field, fieldOf } from './field.js';
import { type FinishedFleet, type Habits, learnHabits } from './habits.js';
import { surveyOf } from './survey.js';

/** How many vessels a shooter expects across each cell before the first shot. */
export function openingHeat(rules: Rules, waters: Area, habits?: Habits): Field {
  const heat = fieldOf(rules.size);
  const { squadrons } = surveyOf(rules, { waters, shots: [], wrecks: [] }, habits);
  for (const { count, room, density } of squadrons) if (room > 0) addScaled(heat, density, count / room);
  return heat;
}

/** Where the admiral expects a captain's next fleet, row by row, with 1 for the likeliest cell. */
export function heatMap(fleets: readonly FinishedFleet[], size: number): number[] {
  if (fleets.length === 0) return [...fieldOf(size)];
  const latest = fleets.find(({ rules }) => rules.size === size && rules.shape === 'line');
  const rules = latest?.rules ?? { ...PRESETS.classic, size };
  const heat = openingHeat(rules, gridOf(rules), learnHabits(fleets));
  const hottest = Math.max(Number.MIN_VALUE, ...heat);
  return Array.from(heat, (each) => each / hottest);
}

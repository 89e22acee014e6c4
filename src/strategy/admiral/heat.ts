import type { Area } from '../../game/cell.js';
import type { Rules } from '../../game/rules.js';
import { addScaled, type Field, fieldOf } from './field.js';
import type { Habits } from './habits.js';
import { surveyOf } from './survey.js';

/** How many vessels a shooter expects across each cell before the first shot. */
export function openingHeat(rules: Rules, waters: Area, habits?: Habits): Field {
  const heat = fieldOf(rules.size);
  const { squadrons } = surveyOf(rules, { waters, shots: [], wrecks: [] }, habits);
  for (const { count, room, density } of squadrons) if (room > 0) addScaled(heat, density, count / room);
  return heat;
}

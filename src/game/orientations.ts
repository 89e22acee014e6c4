import type { Rules } from './rules.js';
import { hullOf, type Vessel } from './vessel.js';

/** A fleet that has a grid to itself, turned and mirrored in all eight ways. The first is the fleet as given. */
export function orientationsOf(rules: Rules, vessels: readonly Vessel[]): (readonly Vessel[])[] {
  const mirror = (vessel: Vessel): Vessel => ({
    ...vessel,
    x: rules.size - vessel.x - hullOf(rules, vessel).width,
  });
  const transpose = (vessel: Vessel): Vessel => ({
    ...vessel,
    x: vessel.y,
    y: vessel.x,
    direction: vessel.direction === 'H' ? 'V' : 'H',
  });
  // Two reflections make a quarter turn, so taking them in turn visits every orientation.
  const fleets = [vessels];
  for (let fleet = vessels; fleets.length < 8; fleets.push(fleet)) {
    fleet = fleet.map(fleets.length % 2 === 1 ? mirror : transpose);
  }
  return fleets;
}

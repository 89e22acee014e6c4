import type { Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { Scene } from '../art/art.js';
import { battleBegan } from '../latest.js';
import { targetOf } from './captions.js';
import { battle, hunt, placement } from './close-up.js';
import { sideBySide, splitSea } from './overview.js';

/** `target` is the fleet to point out as fired at next. */
export function publicScene(view: View<'spectator'>, target = targetOf(view)): Scene {
  if (view.rules.waters === 'single') return hunt(view);
  return view.rules.waters === 'halves' ? splitSea(view, target) : sideBySide(view, target);
}

export function privateScene(view: View<Seat>): Scene {
  if (view.rules.waters === 'single') return hunt(view);
  if (!battleBegan(view)) return placement(view);
  return view.rules.waters === 'halves' ? splitSea(view, targetOf(view)) : battle(view);
}

import { other, type Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { Scene } from '../art/art.js';
import { battleBegan } from '../latest.js';
import { battle, hunt, placement, splitSea } from './close-up.js';
import { type Names, targetOf } from './headings.js';
import { sideBySide } from './overview.js';

/** In battle, the waters that are fired at next are the large ones. Before and after, both are equal. */
export function publicScene(view: View<'spectator'>, names: Names): Scene {
  if (view.rules.waters === 'single') return hunt(view, names);
  if (view.rules.waters === 'halves') return splitSea(view, names);
  const target = targetOf(view);
  return target === null ? sideBySide(view, names) : battle(view, names, target);
}

export function privateScene(view: View<Seat>, names: Names, inHand?: number): Scene {
  if (view.rules.waters === 'single') return hunt(view, names);
  if (!battleBegan(view)) return placement(view, names, inHand);
  return view.rules.waters === 'halves' ? splitSea(view, names) : battle(view, names, other(view.viewer));
}

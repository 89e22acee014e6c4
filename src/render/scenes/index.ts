import { other, type Seat } from '../../game/seat.js';
import type { Direction } from '../../game/vessel.js';
import type { View } from '../../game/view.js';
import type { Scene } from '../art/art.js';
import { battleBegan } from '../latest.js';
import type { Title } from '../picture.js';
import { battle, hunt, placement, splitSea } from './close-up.js';
import { targetOf } from './headings.js';
import { sideBySide } from './overview.js';

/** In battle, the waters that are fired at next are the large ones. Before and after, both are equal. */
export function publicScene(view: View<'spectator'>, title: Title): Scene {
  if (view.rules.waters === 'single') return hunt(view, title);
  if (view.rules.waters === 'halves') return splitSea(view, title);
  const target = targetOf(view);
  return target === null ? sideBySide(view, title) : battle(view, title, target);
}

export function privateScene(view: View<Seat>, title: Title, inHand?: number, direction?: Direction): Scene {
  if (view.rules.waters === 'single') return hunt(view, title);
  if (!battleBegan(view)) return placement(view, title, inHand, direction);
  return view.rules.waters === 'halves' ? splitSea(view, title) : battle(view, title, other(view.viewer));
}

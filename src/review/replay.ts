import { rewind, type View } from '../game/view.js';
import { outcomeOf } from '../render/latest.js';
import type { Title } from '../render/picture.js';
import { type Frame, toGif } from '../render/raster/gif.js';
import { publicScene } from '../render/scenes/index.js';

/** Pixels in all frames together, which bounds both time and size. A longer match skips frames. */
const PIXEL_BUDGET = 60_000_000;
const MILLISECONDS = { opening: 1500, miss: 300, hit: 450, sunk: 900, ending: 5000 };
/** A weapon changes many cells at once, so its frame stays this much longer. */
const WEAPON_MILLISECONDS = 600;

export function replayGif(view: View<'spectator'>, title: Title): Uint8Array {
  const ending = publicScene(view, title);
  const volleys = view.volleys.length;
  const count = Math.min(volleys, Math.floor(PIXEL_BUDGET / (ending.width * ending.height)));
  function* frames(): Generator<Frame> {
    for (let nth = 0; nth < count; nth++) {
      const then = rewind(view, Math.floor((nth * volleys) / count), true);
      // Drawn as a match that is over, no fleet is the target, so only the shots change between frames.
      yield {
        scene: publicScene({ ...then, phase: 'over' }, title),
        milliseconds: durationOf(then),
      };
    }
    yield { scene: ending, milliseconds: MILLISECONDS.ending };
  }
  return toGif(ending, frames());
}

function durationOf({ volleys }: View): number {
  const last = volleys.at(-1);
  if (!last) return MILLISECONDS.opening;
  return MILLISECONDS[outcomeOf(last)] + (last.weapon ? WEAPON_MILLISECONDS : 0);
}

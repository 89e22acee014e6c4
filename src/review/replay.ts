import { rewind, type View } from '../game/view.js';
import { describe } from '../render/describe.js';
import { ALT_LIMIT } from '../render/picture.js';
import { type Frame, toGif } from '../render/raster/gif.js';
import { publicScene } from '../render/scenes/index.js';
import { CHARTED } from '../words/pictures.js';

/** Pixels in all frames together, which bounds both time and size. A longer match skips frames. */
const PIXEL_BUDGET = 80_000_000;
const MILLISECONDS = { opening: 1500, miss: 300, hit: 450, sunk: 900, ending: 5000 };

export function makeReplay(view: View<'spectator'>): { gif: Uint8Array; alt: string } {
  const ending = publicScene(view);
  const volleys = view.volleys.length;
  const count = Math.min(volleys, Math.floor(PIXEL_BUDGET / (ending.width * ending.height)));
  const frames = Array.from({ length: count }, (_, nth): Frame => {
    const then = rewind(view, Math.floor((nth * volleys) / count), true);
    // With no target lit, only the shots change from one frame to the next.
    return { scene: publicScene(then, null), milliseconds: MILLISECONDS[moment(then)] };
  });
  const lead = CHARTED.replayAlt(view.grids[0].shots.length + view.grids[1].shots.length);
  return {
    gif: toGif([...frames, { scene: ending, milliseconds: MILLISECONDS.ending }]),
    alt: `${lead} ${describe(view, ALT_LIMIT - lead.length - 1)}`,
  };
}

function moment({ volleys }: View): keyof typeof MILLISECONDS {
  const outcomes = volleys.at(-1)?.shots.map((shot) => shot.outcome) ?? [];
  return (['sunk', 'hit', 'miss'] as const).find((outcome) => outcomes.includes(outcome)) ?? 'opening';
}

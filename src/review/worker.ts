import { bySeat, other } from '../game/seat.js';
import type { View } from '../game/view.js';
import { drawRace } from '../render/charts/race.js';
import { judgeShots, type Review, sumUp } from './judge.js';

// The jobs that `Studio` runs by name. Bytes cross between threads as plain arrays.

export { makeReplay } from './replay.js';

export async function makeReview(
  view: View<'spectator'>,
): Promise<{ review: Review; png: Uint8Array; alt: string }> {
  const judged = judgeShots(view);
  const strides = bySeat((seat) =>
    judged[seat].map((shot, nth) => ({
      ...shot,
      sank: view.grids[other(seat)].shots[nth]?.outcome === 'sunk',
    })),
  );
  return { review: bySeat((seat) => sumUp(judged[seat])), ...(await drawRace(view, strides)) };
}

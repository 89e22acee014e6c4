import { type BySeat, bySeat } from '../game/seat.js';
import type { View, Viewer } from '../game/view.js';
import { drawRace } from '../render/charts/race.js';
import type { Title } from '../render/picture.js';
import { attemptsIn, judgeShots, type Review, sumUp } from './judge.js';
import { replayGif } from './replay.js';

// What the worker makes. It says nothing in words, so one result serves every language and no catalogue loads here.

export interface Task<V extends Viewer = Viewer> extends Title {
  readonly view: View<V>;
  /** The seats whose shots the bot chose. They are not reviewed. */
  readonly piloted: BySeat<boolean>;
}

export function makeReplay(task: Task<'spectator'>): { bytes: Uint8Array } {
  return { bytes: replayGif(task.view, task) };
}

export async function makeReview(task: Task): Promise<{ bytes: Uint8Array; review: Review }> {
  const { view, piloted } = task;
  const judged = judgeShots(view, piloted);
  const strides = bySeat((seat) => {
    const attempts = view.volleys.filter((volley) => volley.seat === seat).flatMap(attemptsIn);
    return judged[seat].map((shot, nth) => ({ ...shot, sank: attempts[nth]?.outcome === 'sunk' }));
  });
  return { bytes: await drawRace(task, strides), review: bySeat((seat) => sumUp(judged[seat])) };
}

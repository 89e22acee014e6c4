import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from '../numbers.js';
import { Duel } from './duel.js';
import { describeWaits, P99_TARGET, type Row } from './figures.js';
import type { Rig } from './rig.js';

const BYSTANDER = { matches: 8, everyMs: 50 };

/** Fires a shot every so often for as long as `work` lasts, whether or not the last has been answered. */
export async function besideBystander(rig: Rig, measure: string, work: () => Promise<void>): Promise<Row> {
  const guild = rig.discord.addGuild('Elsewhere');
  const open = (seed: number): Promise<Duel> => Duel.open(rig, rig.addPair(guild), seed);
  const duels = await Promise.all(Array.from({ length: BYSTANDER.matches }, (_, seed) => open(seed)));
  // For the compiler.
  await Promise.all([0, 1].map(async (seed) => (await open(seed)).playOut('typed')));

  const waits: number[] = [];
  let isOver = false;
  const play = async (duel: Duel, nth: number): Promise<void> => {
    await sleep(nth * BYSTANDER.everyMs);
    while (!isOver && duel.shotsLeft > 0) {
      const [wait] = await Promise.all([duel.shoot('typed'), sleep(duels.length * BYSTANDER.everyMs)]);
      waits.push(wait);
    }
  };
  const working = work().finally(() => {
    isOver = true;
  });
  await Promise.all([working, ...duels.map(play)]);
  const target = { text: `${P99_TARGET} ms`, met: percentile(waits, 0.99) < P99_TARGET };
  return { measure, result: describeWaits(waits), target };
}

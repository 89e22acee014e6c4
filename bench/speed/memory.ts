import { percentile } from '../numbers.js';
import { Duel } from './duel.js';
import { count, type Measure, scaled } from './figures.js';
import { Rig } from './rig.js';

const SHOTS = 50_000;
const AT_ONCE = 10;
/** `growth` is from the third quarter of the run to the last. */
const TARGET = { megabytes: 230, growth: 0.05 };

/** Every match has new captains and a new channel, so that whatever is kept for each would pile up. */
export const memory: Measure = ({ bot, scale }) =>
  Rig.run(bot, async (rig) => {
    const samples: number[] = [];
    let [shots, seed] = [0, 0];
    const play = async (): Promise<number> => {
      const input = seed % 2 === 0 ? 'typed' : 'tapped';
      return (await Duel.open(rig, rig.addPair(), seed++)).playOut(input);
    };
    while (shots < scaled(SHOTS, scale) || samples.length < 4) {
      for (const fired of await Promise.all(Array.from({ length: AT_ONCE }, play))) shots += fired;
      samples.push((await rig.usage()).megabytes);
    }

    const quarter = (nth: number): number =>
      percentile(samples.slice((nth * samples.length) / 4, ((nth + 1) * samples.length) / 4), 0.5);
    const { peakMegabytes } = await rig.usage();
    const level = quarter(3) <= quarter(2) * (1 + TARGET.growth);
    return [
      {
        measure: `Memory over ${count(shots)} shots`,
        result: `${[0, 1, 2, 3].map((nth) => quarter(nth).toFixed(0)).join(', ')} MB by quarter; peak ${peakMegabytes.toFixed(0)}`,
        target: { text: `level; ${TARGET.megabytes} MB`, met: level && peakMegabytes < TARGET.megabytes },
      },
    ];
  });

import { setTimeout as sleep } from 'node:timers/promises';
import type { Message } from '../../sandbox/stand-in.js';
import { Duel } from './duel.js';
import type { Measure, Row } from './figures.js';
import { Rig } from './rig.js';

const TARGET = { idle: 170, peak: 256 };
/** Long enough to finish warming up, and for a few sweeps of the database. */
const IDLE_MS = 10_000;

function row(measure: string, megabytes: number, target: number): Row {
  return {
    measure,
    result: `${megabytes.toFixed(0)} MB`,
    target: { text: `${target} MB`, met: megabytes <= target },
  };
}

/** What a small host needs: the bot at rest, and then through one match, its replay and its review. */
export const footprint: Measure = ({ bot }) =>
  Rig.run(bot, async (rig) => {
    await sleep(IDLE_MS);
    const idle = await rig.usage();

    const pair = rig.addPair();
    const [captain] = pair.captains;
    await (await Duel.open(rig, pair, 0)).playOut('tapped');
    const played = await rig.usage();

    for (const label of ['Replay', 'Review']) {
      const seen = (): Message[] => captain.sees(pair.channel);
      const pictures = (): number => seen().flatMap(({ files }) => files).length;
      const result = await rig.discord.until(() => seen().findLast(({ labels }) => labels.includes(label)));
      const before = pictures();
      await captain.press(result, label);
      await rig.discord.until(() => pictures() > before, 120_000);
    }
    const reviewed = await rig.usage();
    return [
      row('Idle', idle.megabytes, TARGET.idle),
      row('Peak through a match', played.peakMegabytes, TARGET.peak),
      row('Peak through its replay and review', reviewed.peakMegabytes, TARGET.peak),
    ];
  });

import type { Answer, User } from '../../sandbox/stand-in.js';
import { customId } from '../../src/discord/parts/custom-id.js';
import { percentile } from '../numbers.js';
import { stock, stockDaily } from './archive.js';
import { compare, Meter, ROUNDS } from './cpu.js';
import { shown } from './duel.js';
import { count, type Measure, type Row, scaled } from './figures.js';
import { Rig } from './rig.js';

const MATCHES = { many: 1_000_000, few: 1000 };
const TARGET = { ratio: 1.2, leaderboardMs: 50 };
const ASKED = 50;
const HUNTS = 100_000;

async function veteransOf(
  rig: Rig,
  matches: number,
): Promise<{ meter: Meter; last: User; captains: number }> {
  const pairs = Array.from({ length: ROUNDS.warmUp + ROUNDS.counted }, () => rig.addPair());
  const last = rig.guild.addMember('Last');
  const captains = await stock(rig, matches, [last, ...pairs.flatMap((pair) => pair.captains)]);
  return { meter: new Meter(rig, () => pairs.pop() ?? rig.addPair()), last, captains };
}

/** From interaction to answer. The answer must show `proof`, or something easier was timed. */
async function timed(ask: () => Promise<Answer>, proof: RegExp): Promise<{ p95: number; result: string }> {
  const waits: number[] = [];
  for (let nth = 0; nth < ASKED; nth++) {
    const start = performance.now();
    const { text } = await ask();
    waits.push(performance.now() - start);
    if (!proof.test(text)) throw new Error(`Expected ${proof} in:\n${text}`);
  }
  const [median, worst] = [0.5, 1].map((share) => percentile(waits, share).toFixed(0));
  const p95 = percentile(waits, 0.95);
  return { p95, result: `p95 ${p95.toFixed(0)} ms (median ${median}, worst ${worst})` };
}

async function lookUps(rig: Rig, last: User, captains: number): Promise<Row[]> {
  const channel = rig.guild.addChannel();
  const rank = (from: number): RegExp => new RegExp(`\\b${count(from).replaceAll(',', ',?')}\\b`);
  const first = shown(await last.command(channel, 'leaderboard')).copy();
  // No button leads straight to the last page, so this stands for the end of a long run of presses.
  // Each press asks for another page past the end, or the bot would take it for a double tap.
  let page = captains;
  const lastPage = (board: string, period: string) => (): Promise<Answer> => {
    const custom_id = customId('ranks', board, period, page++);
    const rows = first.rows.map((row) => ({
      ...row,
      components: row.components.map((it) => ({ ...it, custom_id, disabled: false })),
    }));
    return last.press({ ...first, rows }, custom_id);
  };
  const cases = [
    ['first page', () => last.command(channel, 'leaderboard'), rank(captains + 2)],
    ['last page', lastPage('duels', 'all'), rank(captains + 1)],
    ['last page of the month', lastPage('duels', 'month'), rank(captains + 1)],
    ['last page of solo', lastPage('solo', 'all'), rank(captains - 1)],
  ] as const;

  const rows: Row[] = [];
  for (const [name, ask, proof] of cases) {
    const { p95, result } = await timed(ask, proof);
    const target = { text: `${TARGET.leaderboardMs} ms`, met: p95 < TARGET.leaderboardMs };
    rows.push({ measure: `/leaderboard of ${count(captains)}, ${name}`, result, target });
  }
  const { result } = await timed(() => last.command(channel, 'stats'), rank(captains + 2));
  return [...rows, { measure: '/stats, with its charts', result }];
}

export const history: Measure = ({ bot, scale }) =>
  Rig.run(bot, (large) =>
    Rig.run(bot, async (small) => {
      const matches = scaled(MATCHES.many, scale, MATCHES.few);
      const [many, few] = [await veteransOf(large, matches), await veteransOf(small, MATCHES.few)];
      const ratio = await compare([many.meter, few.meter], 'typed', scale);
      const shot = {
        measure: `CPU a shot with ${count(matches)} stored matches`,
        result: `${many.meter.ms.toFixed(2)} ms, ${ratio.toFixed(2)} × that with ${count(MATCHES.few)}`,
        target: { text: `${TARGET.ratio} ×`, met: ratio <= TARGET.ratio },
      };
      return [shot, ...(await lookUps(large, many.last, many.captains))];
    }),
  );

/** The month's table of daily hunts, when a few members have hunted every day, and when many have hunted once. */
export const daily: Measure = async ({ bot, scale }) => {
  const hunts = scaled(HUNTS, scale, 1000);
  const rows: Row[] = [];
  for (const hunters of [Math.ceil(hunts / 28), hunts]) {
    const { p95, result } = await Rig.run(bot, async (rig) => {
      const [last, channel] = [rig.guild.addMember('Last'), rig.guild.addChannel()];
      await stockDaily(rig, hunts, hunters, last);
      const ask = (): Promise<Answer> =>
        last.command(channel, 'leaderboard', { board: 'daily', period: 'month' });
      return timed(ask, /Your rank.*99 over par/);
    });
    const target = { text: `${TARGET.leaderboardMs} ms`, met: p95 < TARGET.leaderboardMs };
    rows.push({
      measure: `The month's table of ${count(hunts)} hunts by ${count(hunters)} members`,
      result,
      target,
    });
  }
  return rows;
};

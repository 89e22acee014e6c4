import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '../../src/game/random.js';
import { percentile } from '../numbers.js';
import { midBattle } from './copies.js';
import { type Duel, INPUTS, type Input, Late, TurnedAway } from './duel.js';
import { count, describeWaits, type Measure, P99_TARGET, type Row, scaled } from './figures.js';
import { Rig } from './rig.js';

const MATCHES = 1000;
const EVERY_MS = 10_000;
const TURNS = { load: 3, capacity: 2 };
/** Shots a match before anything is measured, as a bot with this many has long since compiled its code. */
const WARM_UP: readonly Input[] = ['typed', 'tapped', 'typed', 'tapped'];
const STEP = 100;
const AT_ONCE = 10;
const TARGET = { cores: 0.7, megabytes: 230, growth: 0.05, lagSeconds: 2 };

interface Barrage {
  readonly keptUp: boolean;
  readonly cores: number;
  readonly megabytes: number;
  readonly result: string;
}

async function fewAtOnce<T>(items: Iterable<T>, work: (item: T) => Promise<unknown>): Promise<void> {
  const queue = [...items].values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

/** Makes `duels` that many matches in mid-battle, since later shots cost more, each with `turns` to come. */
async function muster(rig: Rig, duels: Set<Duel>, matches: number, turns: number): Promise<void> {
  const needed = turns + WARM_UP.length + 1;
  for (const duel of duels) if (duel.shotsLeft < needed || duels.size > matches) duels.delete(duel);
  const fresh = await midBattle(rig, matches - duels.size, needed);
  for (const duel of fresh) duels.add(duel);
  if (!Rig.dismisses) {
    await fewAtOnce(fresh, ({ pair }) =>
      Promise.all(pair.captains.map((captain) => captain.command(pair.channel, 'board'))),
    );
  }
  // This also posts the new boards. Matches kept from an earlier step wait meanwhile, so their next shot may ping.
  for (const input of WARM_UP) await fewAtOnce(fresh, (duel) => duel.shoot(input));
}

/** Each match keeps to a timetable of its own, and drops out if it is answered late or turned away. */
async function barrage(rig: Rig, duels: Set<Duel>, input: Input, turns: number): Promise<Barrage> {
  const random = seededRandom(1);
  const waits: number[] = [];
  let [late, turnedAway] = [0, 0];
  const before = await rig.usage();
  const start = performance.now();
  const play = async (duel: Duel): Promise<void> => {
    const offset = random(EVERY_MS);
    for (let turn = 0; turn < turns; turn++) {
      await sleep(Math.max(0, start + offset + turn * EVERY_MS - performance.now()));
      waits.push(await duel.shoot(input));
    }
  };
  const dropOut = (duel: Duel, error: unknown): void => {
    // Its shot may not have been made, so its script no longer fits.
    duels.delete(duel);
    if (error instanceof Late) late++;
    else if (error instanceof TurnedAway) turnedAway++;
    else throw error;
  };
  await Promise.all([...duels].map((duel) => play(duel).catch((error) => dropOut(duel, error))));
  const lastShot = performance.now();
  const { cpuMs, megabytes } = await rig.usage();
  // Private boards are redrawn as time allows, so this is how far behind they had fallen.
  const lag = (performance.now() - lastShot) / 1000;
  const cores = (cpuMs - before.cpuMs) / (performance.now() - start);
  return {
    keptUp: late + turnedAway === 0 && percentile(waits, 0.99) <= P99_TARGET && lag <= TARGET.lagSeconds,
    cores,
    megabytes,
    result: `${late} late, ${turnedAway} told "busy"; ${describeWaits(waits)}; ${cores.toFixed(2)} of a core; quiet after ${lag.toFixed(1)} s`,
  };
}

export const load: Measure = ({ bot, scale }) =>
  Rig.run(bot, async (rig) => {
    const [duels, matches] = [new Set<Duel>(), scaled(MATCHES, scale)];
    await muster(rig, duels, matches, INPUTS.length * TURNS.load);
    const rows: Row[] = [];
    const sizes: number[] = [];
    for (const input of INPUTS) {
      const measure = `${count(duels.size)} live matches, ${input}`;
      const { keptUp, cores, megabytes, result } = await barrage(rig, duels, input, TURNS.load);
      const text = `none late or busy; ${P99_TARGET} ms; ${TARGET.cores} of a core`;
      rows.push({ measure, result, target: { text, met: keptUp && cores <= TARGET.cores } });
      sizes.push(megabytes);
    }
    const [first = 0, last = 0] = sizes;
    const { peakMegabytes } = await rig.usage();
    const met = peakMegabytes <= TARGET.megabytes && last <= first * (1 + TARGET.growth);
    const memory = {
      measure: `Memory at ${count(matches)} matches`,
      result: `${first.toFixed(0)} MB, then ${last.toFixed(0)}; peak ${peakMegabytes.toFixed(0)}`,
      target: { text: `level; ${TARGET.megabytes} MB`, met },
    };
    return [...rows, memory];
  });

/** Goes up in steps until the bot falls behind or, if it does so at once, down until it keeps up. */
export const capacity: Measure = ({ bot, scale }) =>
  Rig.run(bot, async (rig) => {
    const duels = new Set<Duel>();
    const keepsUpWith = async (matches: number): Promise<boolean> => {
      await muster(rig, duels, matches, TURNS.capacity);
      const { keptUp, result } = await barrage(rig, duels, 'tapped', TURNS.capacity);
      console.log(`  ${count(matches)} live matches, tapped: ${result}`);
      return keptUp;
    };
    let most = STEP * scaled(MATCHES / STEP, scale);
    if (await keepsUpWith(most)) while (await keepsUpWith(most + STEP)) most += STEP;
    else
      do most -= STEP;
      while (most > 0 && !(await keepsUpWith(most)));
    const database = bot.postgres ? 'PostgreSQL' : 'SQLite';
    return [
      { measure: `Most live matches with a p99 of ${P99_TARGET} ms, on ${database}`, result: count(most) },
    ];
  });

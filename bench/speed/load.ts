import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '../../src/game/random.js';
import { Duel, INPUTS, type Input, Late, TurnedAway } from './duel.js';
import { count, type Measure, percentile, type Row, scaled } from './figures.js';
import { Rig } from './rig.js';

const MATCHES = 1000;
const EVERY_MS = 10_000;
const TURNS = 6;
const TARGET_MS = 250;

/** Opens the matches, and moves each on to some point of its battle, since later shots cost more. */
async function midBattle(rig: Rig, matches: number): Promise<Duel[]> {
  const duels: Duel[] = [];
  for (let seed = 0; seed < matches; seed++) duels.push(await Duel.open(rig, rig.addPair(), seed));
  await rig.discord.idle();
  rig.withDatabase((db) => {
    const update = db.prepare(
      `UPDATE Match SET snapshot = json_set(snapshot, '$.match', json(?)) WHERE firstId = ?`,
    );
    for (const [nth, duel] of duels.entries()) {
      const spare = duel.shotsLeft - 1 - INPUTS.length * TURNS;
      update.run(JSON.stringify(duel.skip(nth % spare)), duel.pair.captains[0].id);
    }
  });
  // This brings each channel's buttons up to date.
  for (const duel of duels) await duel.shoot('typed');
  return duels;
}

/** Each match keeps to a timetable of its own, and drops out if it is answered late or turned away. */
async function barrage(rig: Rig, duels: Set<Duel>, input: Input, turns: number): Promise<Row> {
  const random = seededRandom(1);
  const playing = [...duels];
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
  await Promise.all(playing.map((duel) => play(duel).catch((error) => dropOut(duel, error))));
  const busy = ((await rig.usage()).cpuMs - before.cpuMs) / (performance.now() - start);

  const [median, p99, worst] = [0.5, 0.99, 1].map((share) => percentile(waits, share).toFixed(0));
  return {
    measure: `${count(playing.length)} live matches, ${input}`,
    result: `${late} late, ${turnedAway} told "busy"; p99 ${p99} ms (median ${median}, worst ${worst}); ${busy.toFixed(2)} of a core`,
    target: { text: `none late; ${TARGET_MS} ms`, met: late + turnedAway === 0 && Number(p99) <= TARGET_MS },
  };
}

export const load: Measure = (scale) =>
  Rig.run('bot', async (rig) => {
    const duels = new Set(await midBattle(rig, scaled(MATCHES, scale)));
    const rows: Row[] = [];
    for (const input of INPUTS) {
      rows.push(await barrage(rig, duels, input, scaled(TURNS, scale)));
    }
    return rows;
  });

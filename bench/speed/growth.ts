import { setTimeout as sleep } from 'node:timers/promises';
import { Duel } from './duel.js';
import { type Measure, scaled } from './figures.js';
import { Rig } from './rig.js';

const MATCHES = 32;
/** In seconds. */
const LONGEST_TIDY = 15;

/** Makes the matches look two hours old, and restarts the bot, which tidies as it starts. */
async function tidy(rig: Rig, matches: number): Promise<void> {
  await rig.bot.kill('SIGTERM');
  rig.withSqlite((db) =>
    db.exec(`UPDATE Match SET finishedAt = strftime('%Y-%m-%dT%H:%M:%f+00:00', 'now', '-2 hours')`),
  );
  await rig.bot.restart();
  const entries = (): number =>
    rig.withSqlite((db) => Number(db.prepare('SELECT count(*) FROM Entry').pluck().get()));
  // Releases before 1.2.0 keep every entry, so the wait has an end.
  for (let second = 0; second < LONGEST_TIDY && entries() > matches; second++) await sleep(1000);
}

/** Whole matches, each between new captains, measured as they finish and again after the hourly tidy. */
export const growth: Measure = ({ bot, scale }) =>
  Rig.run(bot, async (rig) => {
    const bytes = (): number =>
      rig.withSqlite((db) => Number(db.prepare('SELECT sum(pgsize) FROM dbstat').pluck().get()));
    const [before, matches] = [bytes(), scaled(MATCHES, scale)];
    const play = async (seed: number): Promise<number> =>
      (await Duel.open(rig, rig.addPair(), seed)).playOut('typed');
    const shots = await Promise.all(Array.from({ length: matches }, (_, seed) => play(seed)));
    await rig.discord.idle();
    const size = (): string => `${((bytes() - before) / 1000 / matches).toFixed(1)} KB`;
    const [untidied, length] = [size(), shots.reduce((sum, each) => sum + each)];
    await tidy(rig, matches);
    return [
      {
        measure: 'Database growth',
        result: `${size()} a match of ${(length / matches).toFixed(0)} shots, and ${untidied} in its first hour`,
      },
    ];
  });

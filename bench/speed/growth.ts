import { Duel } from './duel.js';
import { type Measure, scaled } from './figures.js';
import { Rig } from './rig.js';

const MATCHES = 32;

/** Whole matches, each between new captains. */
export const growth: Measure = ({ bot, scale }) =>
  Rig.run(bot, async (rig) => {
    const bytes = (): number =>
      rig.withSqlite((db) => Number(db.prepare('SELECT sum(pgsize) FROM dbstat').pluck().get()));
    const [before, matches] = [bytes(), scaled(MATCHES, scale)];
    const play = async (seed: number): Promise<number> =>
      (await Duel.open(rig, rig.addPair(), seed)).playOut('typed');
    const shots = await Promise.all(Array.from({ length: matches }, (_, seed) => play(seed)));
    await rig.discord.idle();
    const size = ((bytes() - before) / 1000 / matches).toFixed(1);
    const length = shots.reduce((sum, each) => sum + each) / matches;
    return [
      {
        measure: 'Database growth',
        result: `${size} KB a match of ${length.toFixed(0)} shots`,
      },
    ];
  });

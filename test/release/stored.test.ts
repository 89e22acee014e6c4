import { expect, it } from 'vitest';
import { secureRandom } from '../../src/game/random.js';
import { createLog } from '../../src/host/log.js';
import { WebGames } from '../../src/service/web-games.js';
import { must } from '../support/engine.js';
import { RELEASES, reopen } from './restore.js';

it('has a release to open', () => expect(RELEASES).not.toEqual([]));

it.each(RELEASES)(
  'plays on from every match that %s stored, by the buttons that it posted',
  async (release) => {
    const { saved, scenes, run, press, fire, board, database } = await reopen(release);
    expect(scenes.length).toBeGreaterThanOrEqual(23);

    const games = new WebGames({
      database,
      log: createLog('silent'),
      now: () => new Date(saved.time),
      random: secureRandom,
    });
    const repeats = async (x) => must(await games.fire(saved.webGame, { x, y: 0 })).repeated;
    expect([await repeats(0), await repeats(1)]).toEqual([true, false]);

    for (const { name, channel, first, second, rows } of scenes) {
      const [mode, phase] = name.split(' ');
      const isHunt = mode === 'solo' || mode === 'daily';
      const isPrivate = isHunt || mode === 'panel';
      // The old buttons need a message that this run's Discord knows.
      const carrying = isPrivate ? 'help' : mode === 'chat' ? 'challenge' : 'leaderboard';
      const { message: carrier } = await run(first, carrying, {}, channel);
      const posted = { ...carrier.copy(), rows };
      const column = mode === 'split' ? 'F' : 'A';

      if (mode === 'chat') await press(first, 'Decline', carrier);
      if (phase === 'challenge') {
        await press(second, 'Accept', posted);
        expect(board(channel).labels, name).toContain('Quick start');
      } else if (phase === 'over') {
        expect(carrier.text.includes('Your rank'), name).toBe(mode !== 'split');
        expect((await run(first, 'stats', {}, channel)).text, name).toContain('Beat Bob');
        expect((await press(first, 'Rematch', posted)).text, name).toContain('0–1');
      } else {
        if (phase === 'placement') {
          expect((await press(first, 'Place my fleet', posted)).text, name).toContain('All placed');
          await press(first, 'Quick start', posted);
        } else if (phase === 'placed') {
          await press(first, 'Ready', posted);
        } else if (phase === 'moving') {
          const { message: panel } = await press(first, 'E2', posted);
          expect(panel.files[0].description, name).toContain('E2 to H2');
          await press(first, 'Ready', panel);
        } else {
          expect((await press(first, column, posted)).message.labels, name).toContain(`${column}1`);
          const repeat = await fire(first, mode === 'salvo' ? 'H8 J1 J2 J3 J4' : 'H8', channel);
          expect(repeat.text, name).toContain(isHunt ? 'That cost nothing' : 'already fired there');
        }
        const { text } = await fire(first, mode === 'salvo' ? 'A1 J1 J2 J3 J4' : `${column}1`, channel);
        // Only a person's fleet is known.
        const report = mode === 'computer' ? '**A1**: ' : `**${column}1**: Hit!`;
        expect(text, name).toContain(isHunt ? 'Last shot by Ann: A1' : report);
      }
    }
  },
);

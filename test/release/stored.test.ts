import { expect, it } from 'vitest';
import { secureRandom } from '../../src/game/random.js';
import { createLog } from '../../src/host/log.js';
import { version } from '../../src/host/package.js';
import { WebGames } from '../../src/service/matches/web-games.js';
import { must } from '../support/engine.js';
import { HITS } from '../support/fleet.js';
import { RELEASES, reopen } from './restore.js';

/** These scenes are played in `since-1.2.test.ts` and `since-1.3.test.ts`. */
const PLAYED_ELSEWHERE = /^(weapon|raid|play|ping|alone) |^daily won/;

it("has this release's fixture", () => expect(RELEASES).toContain(version));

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
      if (PLAYED_ELSEWHERE.test(name)) continue;
      const [mode, phase] = name.split(' ');
      const isHunt = mode === 'solo' || mode === 'daily';
      const isPrivate = isHunt || mode === 'panel';
      // The old buttons need a message that this run's Discord knows.
      const carrying = isPrivate ? 'help' : mode === 'chat' ? 'challenge' : 'leaderboard';
      const { message: carrier } = await run(
        first,
        carrying,
        mode === 'chat' ? { opponent: second } : {},
        channel,
      );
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
          const { message: panel } = await press(first, 'Ready', posted);
          // A panel of 1.0.0 does not say which layout it shows, so it only answers with the current one.
          if (release === '1.0.0') await press(first, 'Ready', panel);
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
        expect(text, name).toMatch(isHunt ? /Last (shot|move) by Ann: A1/ : report);
      }
    }
  },
);

// 1.0.0 had no tournaments.
it.each(RELEASES.filter((release) => release !== '1.0.0'))(
  'plays on from every tournament that %s stored, by the buttons that it posted',
  async (release) => {
    const { tournaments, run, press, fire, resign, board, posted } = await reopen(release);
    const { open, running, over } = tournaments;
    const carried = async ({ ann, channel, thread = channel, rows }) => ({
      ...(await run(ann, 'leaderboard', {}, thread)).message.copy(),
      rows,
    });
    const threadsIn = ({ channel }) => channel.threads.map(({ name }) => name);

    const card = await carried(open);
    await press(open.bob, 'Leave', card);
    await press(open.dee, 'Join', card);
    const { message: edited } = await run(
      open.cat,
      'tournament edit',
      { rename: 'Old cup', starts_in: 10 },
      open.channel,
    );
    expect(edited.text).toContain('Old cup');
    await press(open.cat, 'Start', card);
    expect(threadsIn(open)).toEqual(['Semi-final · Cat vs Dee']);

    const { ann, bob, dee, channel, thread } = running;
    expect((await press(ann, 'A', await carried(running))).message.labels).toContain('A1');
    const misses = 'F1 F2 F3 F4 F5 F6 G1 G2 G3 G4 G5 G6'.split(' ');
    for (const [turn, cell] of HITS.entries()) {
      if (turn > 0) await fire(dee, misses[turn], thread);
      await fire(ann, cell, thread);
    }
    expect(board(thread).text).toMatch(/Ann \*\*1–0\*\* Dee|Dee \*\*0–1\*\* Ann/);
    await resign(dee, thread);
    expect(threadsIn(running)).toEqual(['Semi-final', 'Final · Ann vs Bob']);
    await resign(ann, channel.threads[1]);
    expect(posted(channel).at(-1).pinged).toEqual([bob]);
    expect((await run(bob, 'stats', {}, channel)).text).toContain('1 title');

    expect((await run(over.ann, 'stats', {}, over.channel)).text).toContain('1 title');
    expect(posted(over.channel).filter(({ text }) => text.includes('**champion**'))).toEqual([]);
  },
);

import { describe, expect, it } from 'vitest';
import { DAY } from '../support/harbor.js';
import { RELEASES, withScenes } from './restore.js';

// The relaxed pace, a ping's buttons, matches played alone and the daily's totals, which earlier releases lacked.

describe.each(RELEASES.filter((release) => !/^1\.[012]\./.test(release)))('from %s', (release) => {
  it('starts a relaxed battle from its ping, two days later', async () => {
    const { scene, carried, run, press, pass, board } = await withScenes(release);
    const { first, second, channel, rows } = scene('ping placing');
    await pass(2 * DAY);
    await press(first, 'Quick start', await carried(first, channel, rows));
    await run(second, 'place', { ships: 'random', ready: true }, channel);
    expect(board(channel).text).toContain('The battle begins');
  });

  it('plays on alone, with nothing in the channel', async () => {
    const { scene, carried, tap, posted } = await withScenes(release);
    const { first, channel, rows } = scene('alone battle');
    const own = await carried(first, channel, rows, 'help');
    await tap(first, 'A1', (await first.press(own, 'A')).message);
    expect(first.sees(channel).at(-1).text).toContain('**A1**');
    expect(posted(channel)).toEqual([]);
  });

  it('keeps a daily hunt’s score, streak and month', async () => {
    const { scene, carried, run, press, posted } = await withScenes(release);
    const { first, channel, rows } = scene('daily won');
    await press(first, 'Share', await carried(first, channel, rows, 'help'));
    expect(posted(channel).at(-1).text).toMatch(/ par\*\*.*#1\*\* of 1/s);
    expect((await run(first, 'stats')).text).toContain('streak 1, best 1');
    expect((await run(first, 'leaderboard', { board: 'daily', period: 'month' })).text).toContain(
      '**1 day**',
    );
  });
});

import { describe, expect, it } from 'vitest';
import { HITS, MINUTE, SECOND } from '../support/harbor.js';
import { RELEASES, reopen, withScenes } from './restore.js';

// Weapons, raids, arenas, the Arsenal daily hunt and /play, which earlier releases did not have.

describe.each(RELEASES.filter((release) => !['1.0.0', '1.1.0'].includes(release)))('from %s', (release) => {
  const open = () => withScenes(release);

  it('fires the weapon that was armed, and remembers the one that was spent', async () => {
    const { scene, carried, press, board } = await open();
    const { first, channel, rows } = scene('weapon armed');
    await press(first, 'B1', await carried(first, channel, rows, 'help'));
    expect(board(channel).text).toContain('dropped a bomb on **B1**: Hit');
    // Ann began with 2 charges and missed six times. The torpedo and the bomb cost 2 each.
    expect(board(channel).files[0].description).toContain('Ann has 4 charges');
  });

  it('plays on in a raid, from its public board and from an aiming board', async () => {
    const { scene, carried, press, tap, pass, board, database } = await open();
    // By now the turn is anyone's, even if the bomb hit.
    await pass(MINUTE);
    for (const name of ['raid public', 'raid aiming']) {
      const { first, second, channel, rows } = scene(name);
      const isPublic = name === 'raid public';
      const posted = await carried(second, channel, rows, isPublic ? 'leaderboard' : 'help');
      if (isPublic) expect((await press(second, 'Our fleet', posted)).text).toContain('4 ships afloat');
      await tap(second, 'A1', (await press(second, isPublic ? 'Fire' : 'A', posted)).message);
      await pass(2 * SECOND);
      expect(board(channel).text, name).toContain('Bob fired at **A1**');
      const gunners = await database.run((db) =>
        db.gunner.findMany({ where: { match: { channelId: channel.id } }, orderBy: { move: 'asc' } }),
      );
      expect(gunners.map(({ captainId }) => captainId)).toEqual([first.id, second.id]);
    }
  });

  it('finishes the daily hunt, and ranks it by misses', async () => {
    const { scene, carried, press, tap, run, finish } = await open();
    const { first, channel, rows } = scene('daily battle');
    await tap(first, 'A1', (await press(first, 'A', await carried(first, channel, rows, 'help'))).message);
    expect((await finish(first)).text).toContain('streak: 1 day');
    expect((await run(first, 'leaderboard', { board: 'daily' })).text).toMatch(/Ann · \*\*.* par/);
  });

  it('starts a match from the panel of /play', async () => {
    const { scene, carried, press, board } = await open();
    const { first, channel, rows } = scene('play panel');
    await press(first, 'Find opponent', await carried(first, channel, rows, 'help'));
    expect(board(channel).text).toContain('Arsenal');
    expect(board(channel).labels).toContain('Accept');
  });

  it.runIf(release === '1.2.0')('gives no point afterwards for a no-show that scored nothing', async () => {
    const { tournaments, run } = await reopen(release, (stored) =>
      stored.exec(`UPDATE "Pairing" SET "how" = 'no-show', "fought" = false WHERE "settled"`),
    );
    const { ann, channel } = tournaments.arena;
    expect((await run(ann, 'tournament show', { name: 'arena' }, channel)).text).toContain('with 0 points');
  });

  it('plays an arena on to its podium', async () => {
    const { tournaments, carried, run, press, tap, fire, resign, pass, posted, board } = await open();
    const { ann, bob, cat, dee, channel, thread, freeThread, rows, cardRows, resultRows } = tournaments.arena;

    await tap(cat, 'A1', (await press(cat, 'A', await carried(cat, thread, rows))).message);
    for (const cell of HITS.slice(1)) await fire(cat, cell, thread);
    expect(board(thread).text).toContain('Cat **wins!**');

    await press(ann, 'Next match', await carried(ann, freeThread, resultRows));
    await press(dee, 'Join', await carried(dee, channel, cardRows));
    const table = [thread, freeThread].find((each) => board(each).labels.includes('Quick start'));
    await resign(dee, table);
    expect((await run(bob, 'tournament show', { name: 'arena' }, channel)).text).toContain('with 0 points');

    await pass(31 * MINUTE);
    const podium = posted(channel).at(-1);
    expect(podium.text).toMatch(/The arena is over!.*🥇.*4 points.*🥈.*3 points.*🥉.*1 point/s);
    expect(podium.pinged).toEqual([ann, cat, dee]);
  });
});

import { describe, expect, it } from 'vitest';
import { HITS, MISSES, openHarbor } from '../support/harbor.js';

describe('a match in Discord', () => {
  it('is played by typing, from the challenge to the leaderboard', async () => {
    const { bob, cat, run, win, posted } = await openHarbor();
    const last = await win();

    expect(last.text).toContain(`Ann fired at **B7**: Hit - vessel sunk! Destroyer, length 2.`);
    expect(last.text).toContain('Ann **wins!**');
    expect([last.pinged, last.silent]).toEqual([[], true]);
    expect(posted().filter((message) => message.files.length > 0)).toEqual([last]);

    const { text } = await run(cat, 'leaderboard');
    expect(text).toMatch(/#1.*Ann.*1–0\n.*#2.*Bob.*0–1/);
    expect((await run(bob, 'leaderboard')).text).toContain('Your rank: **#2**');
  });

  it('starts in three presses and is played to the end by taps', async () => {
    const { ann, bob, run, press, latest, configure } = await openHarbor();
    await configure({ reports: 'channel' });
    const { message: card } = await run(ann, 'challenge', {
      opponent: bob,
      mode: 'harbor',
      size: 4,
      fleet: '3 2',
    });
    expect(card.labels).toEqual(['Accept', 'Decline', 'Place my fleet']);
    expect(card.text).toContain('4×4 · ships 3, 2');
    expect(card.pinged).toEqual([bob]);

    await press(bob, 'Accept', card);
    expect(latest().pinged).toEqual([ann]);
    expect(card.labels).toEqual(['Place my fleet', 'Quick start', 'More']);
    await press(bob, 'Quick start', card);
    expect(card.text).toContain(`Bob is ready`);
    expect(card.text).toContain(`Ann is placing`);
    await press(ann, 'Quick start', card);
    expect(latest().pinged).toEqual([ann]);
    expect(latest().labels).toEqual(expect.arrayContaining([...'ABCD', 'My fleet']));
    expect(card.labels).toEqual([]);

    const firstOpen = (pattern: RegExp) =>
      latest().buttons.find((it) => !it.disabled && pattern.test(it.label))?.label;
    while (!latest().text.includes('wins!')) {
      const [captain] = latest().pinged;
      if (!firstOpen(/^[A-H]\d$/)) await press(captain, firstOpen(/^[A-H]$/));
      await press(captain, firstOpen(/^[A-H]\d$/));
    }
    expect(latest().labels).not.toContain('A');
  });

  it('reports each shot once, pings the next captain alone, and collapses the report before', async () => {
    const { ann, bob, battle, fire, configure } = await openHarbor();
    await configure({ reports: 'channel' });
    await battle();
    const { message: first } = await fire(ann, 'H8');
    expect(first.ephemeral).toBe(false);
    expect(first.pinged).toEqual([bob]);
    expect(first.files[0].description).toContain('H8');

    const { message: second } = await fire(bob, 'A7');
    expect(second.text).toContain('**A7**: Hit!');
    expect(second.pinged).toEqual([ann]);
    expect(first.copy()).toMatchObject({
      content: `🔵\u00a0Ann fired at **H8**: Miss.`,
      files: [],
      rows: [],
    });
  });

  it('shows the open column’s cells under the columns, with tried ones disabled', async () => {
    const { ann, bob, battle, tap, press, board } = await openHarbor();
    await battle();
    await tap(ann, 'E6');
    await tap(bob, 'E1');
    const rowsOf = (column: string) => [...'ABCDEFGH', ...[...'12345678'].map((row) => column + row)];
    expect(board().labels.slice(0, 16)).toEqual(rowsOf('E'));
    expect(
      board()
        .buttons.slice(8)
        .filter((it) => it.disabled),
    ).toMatchObject([{ label: 'E6' }]);
    await press(ann, 'B');
    expect(board().labels.slice(0, 16)).toEqual(rowsOf('B'));
    expect(board().files).toHaveLength(1);
  });

  it('under `channel`, spends two calls on a typed shot and three on a tapped one, none global', async () => {
    const { discord, channel, ann, bob, battle, fire, press, configure } = await openHarbor();
    await configure({ reports: 'channel' });
    await battle({ options: { pace: 'daily' } });
    for (const message of channel.messages.filter(({ ephemeral }) => ephemeral)) message.delete();
    await fire(ann, 'H8');
    await fire(bob, 'G8');
    for (const turn of [0, 1, 2]) {
      discord.calls.length = 0;
      await fire(ann, HITS[turn]);
      expect(discord.calls.map((call) => call.global)).toEqual([false, false]);
      discord.calls.length = 0;
      await press(bob, 'H');
      await press(bob, MISSES[turn]);
      expect(discord.calls.map((call) => call.global)).toEqual([false, false, false]);
    }
  });

  it('lands one of twenty shots sent at once', async () => {
    const { ann, channel, battle, settle, posted } = await openHarbor();
    await battle();
    const cells = [...HITS, ...MISSES].slice(0, 20);
    const answers = await Promise.all(cells.map((cell) => ann.command(channel, 'fire', { cell })));
    await settle();
    expect(posted().filter((message) => message.text.includes('fired at'))).toHaveLength(1);
    expect(
      answers.filter(({ message, text }) => message.ephemeral && text.includes('not your turn')),
    ).toHaveLength(19);
  });
});

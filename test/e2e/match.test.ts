import { describe, expect, it } from 'vitest';
import { HITS, MISSES, openHarbor } from '../support/harbor.js';

describe('a match in Discord', () => {
  it('is played by typing, from the challenge to the leaderboard', async () => {
    const { ann, bob, cat, run, win, posted } = await openHarbor();
    const last = await win();

    expect(last.text).toContain(`${ann.mention} fired at **B7**: Hit - vessel sunk! Destroyer, length 2.`);
    expect(last.text).toContain(`${ann.mention} **wins!**`);
    expect(last.pinged).toEqual([bob]);
    expect(posted().filter((message) => message.files.length > 0)).toEqual([last]);

    const { text } = await run(cat, 'leaderboard');
    expect(text).toMatch(
      new RegExp(`#1.*${ann.mention}.*1 win, 0 losses\n.*#2.*${bob.mention}.*0 wins, 1 loss`),
    );
    expect((await run(bob, 'leaderboard')).text).toContain('Your rank: **#2**');
  });

  it('starts in three presses and is played to the end by taps', async () => {
    const { ann, bob, run, press, latest } = await openHarbor();
    const { message: card } = await run(ann, 'challenge', { opponent: bob });
    expect(card.labels).toEqual(['Accept', 'Decline']);
    expect(card.text).toContain('8×8 · vessels 4, 3, 3, 2');
    expect(card.pinged).toEqual([bob]);

    await press(bob, 'Accept', card);
    expect(latest().pinged).toEqual([ann]);
    expect(card.labels).toEqual(['Place my fleet', 'Quick start']);
    await press(bob, 'Quick start', card);
    expect(card.text).toContain(`${bob.mention} is ready`);
    expect(card.text).toContain(`${ann.mention} is placing`);
    await press(ann, 'Quick start', card);
    expect(latest().pinged).toEqual([ann]);
    expect(latest().labels).toEqual(expect.arrayContaining([...'ABCDEFGH', 'My fleet']));
    expect(card.labels).toEqual([]);

    const firstOpen = (pattern: RegExp) =>
      latest().buttons.find((it) => !it.disabled && pattern.test(it.label)).label;
    while (!latest().text.includes('wins!')) {
      const [captain] = latest().pinged;
      await press(captain, firstOpen(/^[A-H]$/));
      await press(captain, firstOpen(/^[A-H]\d$/));
    }
    expect(latest().labels).not.toContain('A');
  });

  it('reports each shot once, pings the next captain alone, and collapses the report before', async () => {
    const { ann, bob, battle, fire } = await openHarbor();
    await battle();
    const { message: first } = await fire(ann, 'H8');
    expect(first.ephemeral).toBe(false);
    expect(first.pinged).toEqual([bob]);
    expect(first.files[0].description).toContain('H8');

    const { message: second } = await fire(bob, 'A7');
    expect(second.text).toContain('**A7**: Hit!');
    expect(second.pinged).toEqual([ann]);
    expect(first.copy()).toMatchObject({
      content: `🔵\u00a0${ann.mention} fired at **H8**: Miss.`,
      files: [],
      rows: [],
    });
  });

  it('swaps the columns for cells, with tried ones disabled, and back', async () => {
    const { ann, bob, battle, tap, press, latest } = await openHarbor();
    await battle();
    await tap(ann, 'E6');
    await tap(bob, 'E1');
    await press(ann, 'E');
    expect(latest().labels.slice(0, 9)).toEqual(['E1', 'E2', 'E3', 'E4', 'E5', 'E6', 'E7', 'E8', 'Back']);
    expect(
      latest()
        .buttons.filter((it) => it.disabled)
        .map((it) => it.label),
    ).toEqual(['E6']);
    expect(latest().files).toHaveLength(1);
    await press(ann, 'Back');
    expect(latest().labels.slice(0, 8)).toEqual([...'ABCDEFGH']);
  });

  it('spends two calls on a typed shot and three on a tapped one, none against the global limit', async () => {
    const { discord, ann, bob, battle, fire, tap } = await openHarbor();
    await battle();
    for (const turn of [0, 1, 2]) {
      discord.calls.length = 0;
      await fire(ann, HITS[turn]);
      expect(discord.calls.map((call) => call.global)).toEqual([false, false]);
      discord.calls.length = 0;
      await tap(bob, MISSES[turn]);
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

import { describe, expect, it } from 'vitest';
import { FLEET, openHarbor } from '../support/harbor.js';

const CLASSIC = `${FLEET}, A9 5 H`;

it('states the rules before anyone accepts, and refuses impossible ones at once', async () => {
  const { ann, bob, run, posted } = await openHarbor();
  const refusal = async (options) => (await run(ann, 'challenge', { opponent: bob, ...options })).text;
  expect(await refusal({ size: 27 })).toContain('from 2 to 26');
  expect(await refusal({ fleet: ',' })).toContain('empty');
  expect(await refusal({ fleet: '3 0' })).toContain('from 1 to 8');
  expect(await refusal({ size: 4, touching: false })).toContain('too dense');
  expect(await refusal({ strategy: 'random' })).toContain('only for split sea');
  expect(await refusal({ level: 'cadet' })).toContain('for playing the computer');
  expect(posted()).toEqual([]);

  const { text } = await run(ann, 'challenge', { mode: 'salvo', size: 12, fleet: '5,4,3', touching: false });
  for (const words of [
    '**Salvo** · 12×12 · vessels 5, 4, 3',
    'one shot for each',
    'may not touch',
    'Unrated',
  ]) {
    expect(text).toContain(words);
  }
});

it('takes a salvo typed whole or collected by taps, and reports it together', async () => {
  const { ann, bob, channel, battle, fire, tap, latest, restart } = await openHarbor();
  await battle({ options: { mode: 'salvo' }, fleet: CLASSIC });
  expect((await fire(ann, 'A7 B7')).text).toContain('Your volley is 5 cells');
  expect(
    (await ann.autocomplete(channel, 'fire', { cell: 'a7 b7, j1' })).choices.map(({ value }) => value),
  ).toEqual(['A7 B7 J1', 'A7 B7 J10']);
  for (const cell of ['A1 E11 F', 'A1 '.repeat(35)]) {
    expect((await ann.autocomplete(channel, 'fire', { cell })).choices).toEqual([]);
  }
  expect((await fire(ann, 'a7, b7 j1 j2 j3')).text).toMatch(
    /A7.*Hit!.*B7.*vessel sunk.*J3.*Miss.*Pick 4 cells/s,
  );

  const board = latest();
  for (const cell of ['A1', 'J5', 'J5', 'B1']) await tap(bob, cell);
  expect(board.labels).toContain('Volley: 2 of 4, A1 B1');
  await restart();
  for (const cell of ['C1', 'D1']) await tap(bob, cell);
  expect(latest()).not.toBe(board);
  expect(latest().text).toContain('**D1**: Hit - vessel sunk! Battleship, length 4.');
  expect(latest().text).not.toContain('J5');
});

it('never lets a double tap spend the extra shot of sea battle', async () => {
  const { ann, battle, press, latest, posted, settle } = await openHarbor();
  await battle({ options: { mode: 'sea-battle', fleet: '1 1' }, fleet: 'A1 1, E5 1' });
  await press(ann, 'A');
  const cells = latest().copy();
  await ann.press(cells, 'A1');
  await ann.press(cells, 'A9');
  await settle();
  expect(posted().filter(({ text }) => text.includes('fired at'))).toHaveLength(1);
  expect(latest().text).toContain(`${ann.mention}, fire again!`);
  await press(ann, 'B');
  expect(
    latest()
      .buttons.filter((it) => it.disabled)
      .map((it) => it.label),
  ).toEqual(['B1', 'B2']);
});

describe('split sea', () => {
  it('plays itself out and attaches a long log', async () => {
    const { battle, latest } = await openHarbor();
    await battle({ options: { mode: 'split', size: 26, fleet: '1 1 1 1 1 1' }, fleet: 'random' });
    expect(latest().text).toContain('wins!');
    expect(latest().files.map(({ name }) => name)).toEqual(['board.png', 'battle-log.txt']);
    const log = latest().files[1].bytes.toString().trim().split('\n');
    expect(
      log.filter(
        (line) => !/^\d+\. (Blue|Orange) fired at \w+: (Miss\.|Hit! SH\d .* destroyed\.)$/.test(line),
      ),
    ).toEqual([]);
    expect(new Set(log.map((line) => line.match(/at (\w+)/)[1])).size).toBe(log.length);
  });

  it('posts a short log in the message', async () => {
    const { battle, latest } = await openHarbor();
    await battle({ options: { mode: 'split', size: 2, fleet: '1', strategy: 'admiral' }, fleet: 'random' });
    expect(latest().text).toContain('SH1 (1×1) destroyed');
    expect(latest().files).toHaveLength(1);
  });

  it("is played by hand at the other half's columns", async () => {
    const { ann, battle, tap, latest } = await openHarbor();
    await battle({ options: { mode: 'split', strategy: 'manual' }, fleet: 'random' });
    expect(latest().labels.slice(0, 6)).toEqual([...'FGHIJ', 'My fleet']);
    await tap(ann, 'F1');
    expect(latest().labels.slice(0, 5)).toEqual([...'ABCDE']);
  });
});

it('aims by menus on the largest grid, with the largest volley', async () => {
  const { ann, battle, latest, settle } = await openHarbor();
  await battle({ options: { mode: 'salvo', size: 26, fleet: '3 '.repeat(20) }, fleet: 'random' });
  const board = latest();
  for (let row = 7; row <= 26; row++) {
    await ann.select(board, ['Z']);
    await ann.select(board, [`Z${row}`]);
  }
  await settle();
  expect(latest().text).toMatch(/\*\*Z7\*\*.*\*\*Z26\*\*/);
});

describe('the computer', () => {
  it('starts at once, and answers a shot in the same report, across a restart', async () => {
    const { discord, ann, run, press, fire, latest, restart } = await openHarbor();
    const { message: card } = await run(ann, 'challenge', { opponent: discord.bot });
    expect(card.text).toContain('Computer (Captain)** is ready');
    await press(ann, 'Quick start', card);
    await restart();
    const { text, message } = await fire(ann, 'A1');
    expect(text).toMatch(
      new RegExp(
        `${ann.mention} fired at \\*\\*A1.*\n.*Computer \\(Captain\\)\\*\\* fired at.*your turn`,
        's',
      ),
    );
    expect([message, message.pinged]).toEqual([latest(), []]);
  });

  it.each([
    ['cadet', 'harbor'],
    ['captain', 'sea-battle'],
    ['admiral', 'salvo'],
    ['admiral', 'split'],
  ])('plays to the end as %s in %s, unrated, and fires first in the rematch', async (level, mode) => {
    const { ann, channel, run, press, fire, latest } = await openHarbor();
    await run(ann, 'challenge', { level, mode, size: 6, fleet: '2 2' });
    await press(ann, 'Quick start');
    while (!latest().text.includes('wins!')) {
      const { choices } = await ann.autocomplete(channel, 'fire', { cell: '' });
      const count = Number(latest().text.match(/Pick (\d) cells/)?.[1] ?? 1);
      await fire(
        ann,
        choices
          .slice(0, count)
          .map(({ value }) => value)
          .join(' '),
      );
    }
    expect(latest().text).toContain('Unrated: it is against the computer');
    expect((await run(ann, 'stats')).text).toMatch(new RegExp(`${level} (1–0|0–1)`, 'i'));
    expect((await run(ann, 'leaderboard')).text).toContain('No rated match');

    const last = channel.messages.findLast(({ labels }) => labels.includes('Rematch'));
    const taps = await Promise.all([1, 2].map(() => press(ann, 'Rematch', last)));
    expect(taps.filter(({ text }) => text.includes('already under way'))).toHaveLength(1);
    await press(ann, 'Quick start');
    expect(latest().text).toMatch(mode === 'split' ? /Running score/ : /^🔵.\*\*Computer.*fired at/);
  });
});

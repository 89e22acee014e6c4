import { describe, expect, it } from 'vitest';
import { FLEET, openHarbor } from '../support/harbor.js';

const CLASSIC = `${FLEET}, A9 5 H`;

it('states the rules before anyone accepts, and refuses impossible ones at once', async () => {
  const { ann, bob, run, posted } = await openHarbor();
  const refusal = async (options) => (await run(ann, 'challenge', { opponent: bob, ...options })).text;
  expect(await refusal({ size: 27 })).toContain('from 2 to 26');
  expect(await refusal({ fleet: ',' })).toContain('empty');
  expect(await refusal({ fleet: '3 0' })).toContain('from 1 to 8');
  expect(await refusal({ size: 4, fleet: '4 3 3 2', touching: false })).toContain('too dense');
  expect(await refusal({ strategy: 'random' })).toContain('only for split sea');
  expect(await refusal({ level: 'cadet' })).toContain('for playing the computer');
  expect(posted()).toEqual([]);

  const { text } = await run(ann, 'challenge', { mode: 'salvo', size: 12, fleet: '5,4,3', touching: false });
  for (const words of [
    '**Salvo** · 12×12 · ships 5, 4, 3',
    'one shot for each',
    'may not touch',
    'Unrated',
  ]) {
    expect(text).toContain(words);
  }
});

it('takes a salvo typed whole or collected by taps, and reports it together', async () => {
  const { ann, bob, channel, battle, fire, tap, press, latest, restart } = await openHarbor();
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
  await tap(bob, 'J6');
  await press(bob, 'Clear volley');
  for (const cell of ['A1', 'J5', 'J5', 'B1']) await tap(bob, cell);
  expect(board.rows[4].components.map(({ label }) => label)).toEqual([
    'My fleet',
    'More',
    'Clear volley',
    '2/4: A1 B1 __ __',
  ]);
  const styleOf = (cell) => board.buttons.find(({ label }) => label === cell).style;
  expect(styleOf('B1')).not.toBe(styleOf('B2'));
  await restart();
  for (const cell of ['C1', 'D1']) await tap(bob, cell);
  expect(latest().pinged).toEqual([ann]);
  expect(board.text).toContain('**D1**: Hit - vessel sunk! Battleship, length 4.');
  expect(board.text).not.toMatch(/J5|J6/);
});

it('never lets a double tap spend the extra shot of sea battle', async () => {
  const { ann, battle, press, latest, settle } = await openHarbor();
  await battle({ options: { mode: 'sea-battle', fleet: '1 1' }, fleet: 'A1 1, E5 1' });
  await press(ann, 'A');
  const cells = latest().copy();
  await ann.press(cells, 'A1');
  await ann.press(cells, 'A9');
  await settle();
  expect(latest().text.match(/fired at/g)).toHaveLength(1);
  expect(latest().text).toContain('Ann, fire again!');
  await press(ann, 'B');
  expect(
    latest()
      .buttons.filter((it) => it.disabled)
      .map((it) => it.label),
  ).toEqual(['B1', 'B2']);
});

describe('split sea', () => {
  it('plays itself out and says so, lists the sinkings and attaches a long log', async () => {
    const { ann, run, battle, board } = await openHarbor();
    await battle({ options: { mode: 'split', size: 26, fleet: '1 1 1 1 1 1' }, fleet: 'random' });
    expect(board().text).toMatch(/Sunk: .*wins!.*played itself/s);
    expect(board().text.match(/Ship \d/g).length).toBeGreaterThanOrEqual(6);
    expect(board().labels).not.toContain('Review');
    expect((await run(ann, 'stats')).text).not.toMatch(/Accuracy|1 win|1 loss/);
    expect(board().files.map(({ name }) => name)).toEqual(['board.png', 'battle-log.txt']);
    const log = board().files[1].bytes.toString().trim().split('\n');
    expect(
      log.filter(
        (line) => !/^\d+\. (Ann|Bob) fired at \w+: (Miss\.|Hit! Ship \d .* destroyed\.)$/.test(line),
      ),
    ).toEqual([]);
    expect(new Set(log.map((line) => line.match(/at (\w+)/)[1])).size).toBe(log.length);
  });

  it('posts a short log in the message', async () => {
    const { battle, latest } = await openHarbor();
    await battle({ options: { mode: 'split', size: 2, fleet: '1', strategy: 'admiral' }, fleet: 'random' });
    expect(latest().text).toContain('Ship 1 (1×1) destroyed');
    expect(latest().files).toHaveLength(1);
  });

  it("is played by hand at the other half's columns, where a wreck's cells are known", async () => {
    const { ann, bob, channel, accepted, run, tap, fire, board } = await openHarbor();
    await accepted({ options: { mode: 'split', strategy: 'manual', fleet: '2 1' } });
    await run(ann, 'place', { ships: 'A1 2, E9 1', ready: true });
    await run(bob, 'place', { ships: 'F1 2, J9 1', ready: true });
    expect(board().labels.slice(0, 5)).toEqual([...'FGHIJ']);
    await tap(ann, 'F1');
    expect(board().labels.slice(0, 5)).toEqual([...'ABCDE']);
    await tap(bob, 'C5');

    expect(
      board()
        .buttons.filter((it) => it.disabled)
        .map((it) => it.label),
    ).toEqual(['F1', 'F2']);
    expect((await ann.autocomplete(channel, 'fire', { cell: 'g' })).choices[0].value).toBe('G3');
    expect((await fire(ann, 'G2')).text).toContain('part of a sunk ship');
    expect((await fire(ann, 'G3')).text).toContain('**G3**: Miss.');
  });
});

it('aims by menus on the largest grid, with the largest volley', async () => {
  const { ann, battle, latest, settle } = await openHarbor();
  await battle({ options: { mode: 'salvo', size: 26, fleet: '3 '.repeat(20) }, fleet: 'random' });
  const board = latest();
  await ann.select(board, ['Z']);
  for (let row = 7; row < 26; row++) await ann.select(board, [`Z${row}`]);
  const marked = board.menus.flatMap(({ options }) => options.filter(({ emoji }) => emoji));
  expect(marked.map(({ label }) => label)).toEqual([
    'Z',
    ...Array.from({ length: 19 }, (_, nth) => `Z${nth + 7}`),
  ]);
  await ann.select(board, ['Z26']);
  await settle();
  expect(latest().text).toMatch(/\*\*Z7\*\*.*\*\*Z26\*\*/);
});

describe('the computer', () => {
  it('starts at once, and answers a shot in the same report, across a restart', async () => {
    const { discord, ann, run, press, fire, latest, restart } = await openHarbor();
    const { message: card } = await run(ann, 'challenge', { opponent: discord.bot, mode: 'harbor' });
    expect(card.text).toContain('Computer (Captain) is ready');
    await press(ann, 'Quick start', card);
    await restart();
    const { text, message } = await fire(ann, 'A1');
    expect(text).toMatch(/Ann fired at \*\*A1.*\n.*Computer \(Captain\) fired at.*your turn/s);
    expect([message, message.pinged]).toEqual([latest(), []]);
  });

  it.each([
    ['cadet', 'harbor'],
    ['captain', 'sea-battle'],
    ['admiral', 'salvo'],
    ['admiral', 'split'],
  ])(
    'plays to the end as %s in %s, unrated, and the admiral fires first in a rematch',
    async (level, mode) => {
      const { ann, channel, run, press, fire, latest } = await openHarbor();
      await run(ann, 'challenge', { level, mode, size: 4, fleet: '2 1' });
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
      const record = new RegExp(`${level} (1–0|0–1)`, 'i');
      expect(record.test((await run(ann, 'stats')).text)).toBe(mode !== 'split');
      expect((await run(ann, 'leaderboard')).text).toContain('Nobody is on it');

      // Below the admiral, a win offers the next level instead of a rematch.
      if (level !== 'admiral') return;
      const last = channel.messages.findLast(({ labels }) => labels.includes('Rematch'));
      const taps = await Promise.all([1, 2].map(() => press(ann, 'Rematch', last)));
      expect(taps.filter(({ text }) => text.includes('already under way'))).toHaveLength(1);
      await press(ann, 'Quick start');
      expect(latest().text).toMatch(mode === 'split' ? /Running score/ : /^🔵.Computer.*fired at/m);
    },
  );
});

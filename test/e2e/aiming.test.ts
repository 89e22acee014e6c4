import { expect, it } from 'vitest';
import { openHarbor } from '../support/harbor.js';

const labelsOf = ({ rows }) => rows.map(({ components }) => components.map(({ label }) => label).join(' '));
const shapeOf = ({ rows }) => rows.map(({ components }) => components.length);

it('shows columns and cells together, in rows that never shift, and keeps the last column open', async () => {
  const { ann, bob, cat, battle, press, tap, board } = await openHarbor();
  await battle();
  const backing = 'My fleet More Ann will win Bob will win';
  expect(labelsOf(board())).toEqual(['A B C D', 'E F G H', '1 2 3 4', '5 6 7 8', backing]);
  for (const _ of [1, 2]) await press(ann, 'C');
  expect(labelsOf(board())).toEqual(['A B C D', 'E F G H', 'C1 C2 C3 C4', 'C5 C6 C7 C8', backing]);
  expect(board().text).not.toContain('fired');
  expect((await press(cat, 'Bob will win')).text).toMatch(/backing .*Bob/);

  await press(ann, 'C1');
  await tap(bob, 'H1');
  for (const row of [2, 3]) {
    await press(ann, `C${row}`);
    await press(bob, `H${row}`);
  }
  expect(board().text).toMatch(/\*\*C3\*\*: Hit!.*\*\*H3\*\*: Miss/s);
  expect(
    board()
      .buttons.filter((it) => it.disabled)
      .map((it) => it.label),
  ).toEqual(['C1', 'C2', 'C3']);
  expect(shapeOf(board())).toEqual([4, 4, 4, 4, 2]);
});

it('fires once for a double tap, even when the computer has already answered', async () => {
  const { ann, run, press, board } = await openHarbor();
  await run(ann, 'challenge', { level: 'cadet', mode: 'harbor' });
  await press(ann, 'Quick start');
  await press(ann, 'A');
  const held = board().copy();
  for (const cell of ['A1', 'A1', 'A2']) await press(ann, cell, held);
  expect(board().text.match(/Ann fired/g)).toHaveLength(1);
  expect(
    board()
      .buttons.filter((it) => it.disabled)
      .map((it) => it.label),
  ).toEqual(['A1']);
});

it('uploads nothing to change the buttons, and keeps the picture, on every kind of board', async () => {
  const { discord, ann, cat, battle, accepted, run, press, board } = await openHarbor();
  await battle({ options: { mode: 'salvo' }, fleet: 'random' });
  const open = board();
  const { message: own } = await press(ann, 'My fleet');
  const { message: hunt } = await run(ann, 'solo');
  const { message: panel } = await press(ann, 'Place my fleet', await accepted({ second: cat }));
  await press(ann, 'Battleship (4)', panel);

  for (const [message, labels] of [
    [open, ['B', 'B2', 'Clear volley']],
    [own, ['B', 'B2', 'Clear volley']],
    [hunt, ['B', 'C']],
    [panel, ['B', 'Rotate']],
  ]) {
    const [picture, before] = [message.files[0].id, discord.calls.length];
    for (const label of labels) await press(ann, label, message);
    expect(message.files.map(({ id }) => id)).toEqual([picture]);
    expect(discord.calls.slice(before).map(({ uploads }) => uploads)).toEqual(labels.map(() => 0));
  }
});

import { expect, it } from 'vitest';
import { DAY, HITS, MINUTE, MISSES, openHarbor, SECOND } from '../support/harbor.js';
import { visit } from './venues.js';

const enabled = ({ buttons }) => buttons.filter(({ disabled }) => !disabled).map(({ label }) => label);
const openCells = (message) => enabled(message).filter((label) => /^[A-Z]\d+$/.test(label));

/** A battle just begun, with Ann to fire and both private boards open. */
async function onOwnBoards(options = {}) {
  const harbor = await openHarbor();
  await harbor.battle({ options });
  const own = (who) =>
    who.sees(harbor.channel).findLast(({ ephemeral, labels }) => ephemeral && labels.length);
  const pings = () => harbor.posted().filter((message) => message !== harbor.board());
  return { ...harbor, own, pings };
}

it('gives both captains their own board at Quick start', async () => {
  const { ann, bob, channel, accepted, press } = await openHarbor();
  await accepted();
  for (const who of [ann, bob]) await press(who, 'Quick start');
  for (const who of [ann, bob]) {
    expect(who.sees(channel).at(-1).ephemeral).toBe(true);
    expect(who.sees(channel).at(-1).labels).toContain('Refresh');
  }
});

it('folds a private board after three moves made elsewhere, and then draws one picture a shot', async () => {
  const { ann, bob, own, tap, press, discord } = await onOwnBoards();
  const exchange = async (turn) => [await tap(ann, HITS[turn]), await tap(bob, MISSES[turn])];
  for (const turn of [0, 1]) await exchange(turn);
  expect(own(ann).files).toHaveLength(1);

  await exchange(2);
  expect(own(ann)).toMatchObject({ labels: ['My fleet'], files: [] });
  expect(own(ann).text).not.toContain('\n');
  discord.calls.length = 0;
  await exchange(3);
  expect(discord.calls.filter(({ uploads }) => uploads > 0)).toHaveLength(2);

  await press(ann, 'My fleet', own(ann));
  expect(own(ann).files).toHaveLength(1);
  expect(openCells(own(ann))).toEqual([]);
});

it('never folds a board that is played on, and pings its captain with My fleet in a plain message', async () => {
  const { ann, bob, own, tap, press, pass, pings, board } = await onOwnBoards();
  for (const turn of [0, 1, 2, 3]) {
    await tap(ann, HITS[turn], own(ann));
    await tap(bob, MISSES[turn], own(bob));
  }
  expect(openCells(own(ann))).toContain('D2');
  await pass(31 * SECOND);

  const [ping] = pings();
  expect(ping).toMatchObject({
    text: `${ann.mention}, your turn in #1.`,
    labels: ['My fleet'],
    repliesTo: undefined,
  });
  const live = board();
  const { message: opened } = await press(ann, 'My fleet', ping);
  expect(opened.ephemeral).toBe(true);
  await tap(ann, HITS[4], opened);
  expect(board()).toBe(live);
});

it('pings at once for the first news after a restart', async () => {
  const { ann, bob, tap, restart, pings } = await onOwnBoards();
  await restart();
  await tap(ann, 'A1');
  expect(pings().map(({ pinged }) => pinged)).toEqual([[bob]]);
});

it.each([
  ['My fleet', ({ ann, press }) => press(ann, 'My fleet')],
  ['/board', ({ ann, run }) => run(ann, 'board')],
])('opens no column on a board that %s shows', async (_, open) => {
  const harbor = await onOwnBoards();
  await harbor.trade(1);
  expect(openCells((await open(harbor)).message)).toEqual([]);
});

it('holds a ping back for as long as its captain keeps pressing', async () => {
  const { ann, bob, tap, press, pass, pings } = await onOwnBoards();
  await tap(ann, 'A1');
  for (const column of 'ABC') {
    await pass(20 * SECOND);
    await press(bob, column);
  }
  await pass(29 * SECOND);
  expect(pings()).toEqual([]);
  await pass(SECOND);
  expect(pings().map(({ pinged }) => pinged)).toEqual([[bob]]);
});

it('keeps a half-picked salvo in a DM through its ping and its reminder', async () => {
  const { ann, bob, run, press, pass, accepted } = await openHarbor();
  await run(ann, 'preferences', { dm: true });
  await accepted({ options: { mode: 'salvo' } });
  for (const who of [ann, bob]) await press(who, 'Quick start');
  for (const label of ['C', 'C3', 'C4']) await press(ann, label, ann.dms().at(-1));

  for (const wait of [31 * SECOND, 4 * MINUTE]) {
    const before = ann.dms().at(-1);
    await pass(wait);
    expect(ann.dms().at(-1)).not.toBe(before);
    expect(ann.dms().at(-1).labels).toContain('2/5: C3 C4 __ __ __');
  }
});

it.each(['private board', 'DM'])('keeps a column that was chosen on a %s while waiting', async (where) => {
  const { ann, bob, own, run, press, trade, fire } = await onOwnBoards();
  await run(bob, 'preferences', { dm: true });
  const mine = () => (where === 'DM' ? bob.dms().at(-1) : own(bob));
  await trade(1);
  await press(bob, 'C', mine());
  await fire(ann, 'B1');
  expect(openCells(mine())).toContain('C1');
});

it('tells a captain who is still looking that their opponent resigned', async () => {
  const { ann, bob, resign, pings } = await onOwnBoards();
  await resign(ann);
  expect(pings().at(-1).text).toContain(`${bob.mention}, Ann resigned, so you won match #1!`);
});

it('says in an ending’s ping who won', async () => {
  const { pass, pings, trade } = await onOwnBoards();
  await trade(1);
  for (const minutes of [4, 1]) await pass(minutes * MINUTE);
  expect(pings().at(-1).text).toContain('Bob won match #1');
});

it('offers more time only to the waiting captain, and says when the short clock is back', async () => {
  const { ann, bob, press, pass, pings, board, fire } = await onOwnBoards();
  await pass(4 * MINUTE);
  expect(pings().at(-1)).toMatchObject({
    labels: [],
    text: expect.stringContaining('Bob can give more time'),
  });
  await press(bob, 'Give more time', (await press(bob, 'More')).message);
  await fire(ann, 'A1');
  expect(board().text).toContain('After this turn, the short clock is back.');
  await fire(bob, 'H1');
  expect(board().text).toContain('The short clock is back.');
  await fire(ann, 'B1');
  expect(board().text).not.toContain('short clock');
});

it('ends a board in words with how to aim and the last result', async () => {
  const { ann, run, trade } = await onOwnBoards();
  await run(ann, 'preferences', { text: true });
  await trade(1);
  const lines = (await run(ann, 'board')).message.text.split('\n');
  expect(lines.slice(-2)).toEqual([
    'Tap a column, then a cell.',
    expect.stringContaining('Last shot by Bob: H1 (miss).'),
  ]);
});

it('asks a captain who moved from their DM to press a button in the chat, which pings the opponent', async () => {
  const harbor = await openHarbor({ userInstall: true });
  const { ann, bob, run, press, accepted, latest, where } = visit(harbor, 'a group DM');
  await accepted();
  for (const who of [ann, bob]) await press(who, 'Quick start');
  await harbor.pass(DAY / 2);

  await run(ann, 'fire', { cell: 'A1' }, ann.dm);

  expect(ann.sees(ann.dm).at(-1).text).toMatch(new RegExp(`Press any button .*${where.id}`));
  await press(ann, 'More');
  expect(latest().pinged).toEqual([bob]);
});

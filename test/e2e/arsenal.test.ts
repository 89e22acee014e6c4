import { expect, it } from 'vitest';
import { FLEET, openHarbor } from '../support/harbor.js';
import { acknowledgement, hold, isReply } from '../support/holding.js';

const [TORPEDO, BOMB, BARRAGE] = ['Torpedo ⚡2', 'Bomb ⚡2', 'Barrage ⚡3'];

async function arsenal(options = {}, settings = {}) {
  const harbor = await openHarbor(settings);
  await harbor.battle({ options: { mode: 'arsenal', ...options } });
  return harbor;
}

const rowsOf = (message) => message.rows.map((row) => row.components);
const enabled = (message) =>
  rowsOf(message).flatMap((row) => row.filter((it) => !it.disabled).map((it) => it.label));

it('arms, explains, fires and disarms a weapon on the public board, and its rows never shift', async () => {
  const { ann, board, press, tap, discord } = await arsenal();
  const shape = () => [rowsOf(board()).map((row) => row.length), board().text.split('\n').length];
  expect(board().labels.slice(-5)).toEqual([TORPEDO, BOMB, BARRAGE, 'My fleet', 'More']);
  expect(enabled(board())).not.toContain(BARRAGE);
  await tap(ann, 'B1');
  const before = shape();
  expect(enabled(board())).not.toContain('B1');

  discord.calls.length = 0;
  await press(ann, BOMB);
  expect(board().text).toContain('**Bomb** strikes a cell and its four neighbours.');
  expect(board().labels).not.toContain('B5');
  expect(shape()).toEqual(before);
  await press(ann, BOMB);
  expect(board().text).not.toContain('four neighbours');

  await press(ann, BOMB);
  await press(ann, 'B');
  expect(enabled(board())).toContain('B1');
  expect(shape()).toEqual(before);
  expect(discord.calls.filter(({ uploads }) => uploads > 0)).toEqual([]);
  const armed = board().copy();
  await press(ann, 'B1');

  expect(board().text).toContain('Ann dropped a bomb on **B1**: Hit A1, C1!');
  expect(board().text).toContain('Ann, fire again!');
  expect(enabled(board())).toEqual([...'ABCDEFGH', 'B3', 'B4', 'B5', 'B6', 'B7', 'B8', 'My fleet', 'More']);
  expect((await press(ann, 'B4', armed)).message.text).toContain('nothing was fired');
});

it('fires a weapon from a private board, which offers none while its captain waits', async () => {
  const { ann, bob, board, press, run } = await arsenal();
  const [{ message: own }, { message: waiting }] = [await run(ann, 'board'), await run(bob, 'board')];
  expect(own.labels.slice(-5)).toEqual([TORPEDO, BOMB, BARRAGE, 'Refresh', 'More']);
  expect(enabled(waiting)).not.toContain(BOMB);

  for (const label of [TORPEDO, 'E']) await press(ann, label, own);
  expect(own.text).toContain('**Torpedo** runs right');
  await press(ann, 'E5', own);

  expect(board().text).toContain('Ann launched a torpedo from **E5**: Miss.');
  expect(enabled(waiting)).toEqual(expect.arrayContaining([TORPEDO, BOMB, BARRAGE]));
});

it('does not fire a weapon that was armed for an earlier move', async () => {
  const { ann, board, press, run, fire } = await arsenal();
  const { message: own } = await run(ann, 'board');
  await press(ann, BOMB, own);
  const armed = own.copy();
  // A hit keeps Ann's turn and her charges, so she could still afford the bomb.
  await fire(ann, 'A1');

  await press(ann, 'E', armed);
  await press(ann, 'E5', own);

  expect(board().text).toContain('fired at **E5**');
  expect(board().text).not.toContain('dropped a bomb');
});

it.each([[{ cell: 'E5', weapon: 'bomb' }], [{ cell: 'bomb e5' }], [{ cell: 'e5 Bomb', weapon: 'bomb' }]])(
  'fires /fire %j',
  async (options) => {
    const { ann, board, run } = await arsenal();
    await run(ann, 'fire', options);
    expect(board().text).toContain('Ann dropped a bomb on **E5**: Miss.');
  },
);

it('refuses a weapon privately, and spends nothing', async () => {
  const { ann, cat, board, run, battle, guild } = await arsenal();
  const refusal = async (options, where?) => (await run(ann, 'fire', options, where)).message.text;
  expect(await refusal({ cell: 'barrage e5' })).toBe(
    'Barrage costs ⚡3, and you have ⚡2. Each miss earns one.',
  );
  expect(await refusal({ cell: 'torpedo e5', weapon: 'bomb' })).toBe(
    'A move fires one weapon. Name only one.',
  );
  expect(enabled(board())).toContain(BOMB);
  const where = guild.addChannel();
  await battle({ second: cat, where });
  expect(await refusal({ cell: 'bomb e5' }, where)).toBe('Only Arsenal has weapons. Fire a plain shot.');
});

it('keeps a typed weapon in its suggestions', async () => {
  const { ann, channel } = await arsenal();
  const { choices } = await ann.autocomplete(channel, 'fire', { cell: 'bomb e' }, 'cell');
  expect(choices.map(({ value }) => value).slice(0, 2)).toEqual(['bomb E1', 'bomb E2']);
});

it('counts moves for backing, rating and accuracy, and has backing and DMs under More', async () => {
  const { ann, bob, cat, board, press, fire, run, resign } = await arsenal();
  await fire(ann, 'bomb B2');
  const { message: more } = await press(cat, 'More');
  expect((await press(cat, 'Ann will win', more)).message.text).toContain('You are backing');
  expect((await press(ann, 'More')).message.labels).toContain('DM me');
  await fire(ann, 'H8');
  await resign(bob);

  expect(board().text).toContain('Unrated: it ended before anyone had made 5 moves.');
  expect(board().text).toContain('Called it: Cat.');
  expect((await run(ann, 'stats')).message.text).toContain('50% (1 of 2 shots)');
});

it('plays a rated match to its end through a restart, and offers the same again', async () => {
  const { ann, bob, board, fire, press, restart } = await arsenal();
  await fire(ann, 'H8');
  await fire(bob, 'barrage G2');
  await restart();
  for (const move of ['barrage B2', 'D1', 'A5', 'B5', 'C5', 'A7', 'B7']) await fire(ann, move);

  expect(board().text).toContain('It took 8 moves to sink');
  expect(board().text).toContain('Ratings:');
  await press(bob, 'Rematch');
  expect(board().text).toContain('**Arsenal**');
  expect(board().text).toContain('A miss earns a charge');
});

it('plays in a group chat, on the largest grid', async () => {
  const { discord, ann, bob, board, press, run } = await openHarbor({ userInstall: true });
  const chat = discord.addGroup(ann, bob);
  ann.installApp();
  await run(ann, 'challenge', { opponent: bob, mode: 'arsenal', size: 26 }, chat);
  await press(bob, 'Accept', board(chat));
  await run(ann, 'place', { ships: FLEET, ready: true }, chat);
  await press(bob, 'Quick start', board(chat));
  await press(ann, BOMB, board(chat));
  for (const option of ['Z', 'Z26']) await ann.select(board(chat), [option]);
  expect(board(chat).text).toContain('dropped a bomb on **Z26**');
});

it('plays from a DM board, and in a tournament', async () => {
  const { ann, bob, cat, channel, board, press, run } = await openHarbor();
  for (const who of [ann, bob]) await run(who, 'preferences', { dm: true });
  const { message: card } = await run(cat, 'tournament create', { mode: 'arsenal' });
  for (const who of [ann, bob]) await press(who, 'Join', card);
  await press(cat, 'Start', card);
  const [thread] = channel.threads;
  for (const who of [ann, bob]) await run(who, 'place', { ships: FLEET, ready: true }, thread);
  const first = board(thread).text.includes('Ann, your turn') ? ann : bob;

  for (const label of [BOMB, 'B', 'B1']) await press(first, label, first.dms().at(-1));

  expect(board(thread).text).toContain(`${first.name} dropped a bomb on **B1**: Hit A1, B1, C1!`);
});

it('repeats no earlier shot when a weapon is armed on a new board that is not yet recorded', async () => {
  const { discord, channel, ann, bob, configure, battle, fire, board, settle } = await openHarbor();
  await configure({ reports: 'channel' });
  await battle({ options: { mode: 'arsenal' } });
  await fire(ann, 'A1');
  const slow = hold(discord, isReply, 'answerHeldUntil');
  await ann.command(channel, 'fire', { cell: 'H8' });

  const arming = bob.press(board(), BOMB);
  await acknowledgement(discord);
  slow.release();
  await arming;
  await settle();
  expect(board().text).toMatch(/fired at \*\*H8.*four neighbours/s);
  expect(board().text).not.toContain('A1');
});

it('says once, with the number, that a weapon sank two ships', async () => {
  const { ann, board, fire } = await arsenal();
  for (const move of ['A3', 'C3', 'A5', 'C5', 'bomb B4']) await fire(ann, move);
  expect(board().text).toMatch(/bomb on \*\*B4\*\*: Hit B3, B5! 2 vessels sunk! Cruiser, Submarine\./);
  expect(board().text).not.toContain('vessel sunk');
});

it('reports the whole of a turn on a public board in words', async () => {
  const { ann, board, fire, channel, discord, battle } = await openHarbor();
  channel.deny(discord.bot, 'AttachFiles');
  await battle({ options: { mode: 'arsenal' } });
  for (const cell of ['A7', 'B7', 'A1', 'B1', 'C1', 'H8']) await fire(ann, cell);
  expect(board().files).toEqual([]);
  expect(board().text).toMatch(/\*\*A7\*\*: Hit!.*\*\*B7\*\*: Hit - vessel sunk!.*\*\*H8\*\*: Miss/s);
});

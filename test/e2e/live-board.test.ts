import { expect, it } from 'vitest';
import { HITS, MINUTE, MISSES, openHarbor, SECOND } from '../support/harbor.js';

it('costs a brisk match by taps one message, one ping, and at most two calls a shot', async () => {
  const { discord, channel, ann, bob, battle, tap, pass, posted, board } = await openHarbor();
  const made = new Set();
  discord.onMessage((message) => void (message.ephemeral || made.add(message)));
  const card = await battle();
  // The bot learns that the private boards were dismissed when it next edits them.
  for (const message of channel.messages.filter(({ ephemeral }) => ephemeral)) message.delete();
  await tap(ann, 'H8');
  await tap(bob, 'G8');

  const costs = [];
  for (const [turn, hit] of HITS.entries()) {
    for (const [who, cell] of [
      [ann, hit],
      [bob, MISSES[turn]],
    ].slice(0, turn < 11 ? 2 : 1)) {
      await pass(5 * SECOND);
      discord.calls.length = 0;
      await tap(who, cell);
      expect(discord.calls.filter(({ global }) => global)).toEqual([]);
      costs.push(discord.calls.length);
    }
    if (turn === 1)
      expect(card.text.match(/fired at \*\*\w+/g).map((it) => it.slice(-2))).toEqual(['H1', 'B1', 'H2']);
  }
  await pass(MINUTE);
  expect(board().text).toContain('Ann **wins!**');
  expect([[...made], posted(), card.pinged]).toEqual([[card], [card], [bob]]);
  expect([Math.max(...costs), costs.reduce((a, b) => a + b), costs.length]).toEqual([2, 37, 23]);
});

it('holds a ping back from whoever is still looking, and clears it away once answered', async () => {
  const { ann, bob, accepted, press, tap, pass, posted, latest, guild, channel } = await openHarbor();
  const card = await accepted({ options: { pace: 'daily' } });
  const link = `https://discord.com/channels/${guild.id}/${channel.id}/${card.id}`;
  await pass(30 * SECOND - 1);
  expect(posted()).toEqual([card]);
  await pass(1);
  expect([latest().pinged, latest().text]).toEqual([[ann], expect.stringContaining(link)]);
  await press(ann, 'Quick start');
  expect(posted()).toEqual([card]);
  await press(bob, 'Quick start');

  await pass(20 * SECOND - 1);
  await tap(ann, 'A1');
  await pass(30 * SECOND - 1);
  expect(posted()).toEqual([card]);
  await press(bob, 'C');
  await pass(30 * SECOND);
  const ping = latest();
  expect([ping.pinged, ping.text]).toEqual([[bob], `${bob.mention}, your turn in #1: ${link}`]);
  expect(card.labels).toContain('C1');
  await pass(20 * MINUTE);
  expect(posted()).toEqual([card, ping]);

  await tap(bob, 'C1');
  expect([ping.deleted, latest().pinged]).toEqual([true, [ann]]);
  expect(posted().flatMap(({ rawMentions }) => rawMentions)).toEqual([]);
});

it('posts a typed shot as the new board, and shrinks only a typed shot’s report', async () => {
  const { ann, bob, run, battle, fire, tap, pass, posted } = await openHarbor();
  const card = await battle();
  const { message: first } = await fire(ann, 'A1');
  expect([card.deleted, first.silent, first.files.length]).toEqual([true, true, 1]);
  await tap(bob, 'H1');
  expect(posted()).toEqual([first]);

  await pass(20 * SECOND);
  const { message: second } = await fire(ann, 'H8');
  expect([posted(), second.pinged]).toEqual([[first, second], [bob]]);
  expect(first.copy()).toMatchObject({
    content: expect.stringMatching(/^.*\*\*A1\*\*: Hit!.*$/),
    files: [],
    rows: [],
  });

  await run(ann, 'preferences', { pings: false });
  await pass(20 * SECOND);
  await tap(bob, 'H2');
  expect(posted()).toEqual([first, second]);
});

it('posts the board afresh if it was deleted', async () => {
  const { ann, battle, run, tap, posted } = await openHarbor();
  (await battle()).delete();
  await tap(ann, 'A1', (await run(ann, 'board')).message);
  expect(posted().map(({ text }) => text)).toEqual([expect.stringContaining('**A1**: Hit!')]);
});

it('stays `single` once a new server’s settings are written', async () => {
  const { ann, configure, battle, tap, posted } = await openHarbor();
  await configure({ mode: 'harbor' });
  const card = await battle();
  await tap(ann, 'A1');
  expect(posted()).toEqual([card]);
});

it('under `thread`, gives the channel’s card the result and archives the thread', async () => {
  const { channel, ann, bob, configure, battle, fire, press, posted, latest } = await openHarbor();
  await configure({ reports: 'thread' });
  const card = await battle({ options: { fleet: '2' }, fleet: 'A1 2 H' });
  const [thread] = channel.threads;
  expect(card.text).toContain(`<#${thread.id}>`);
  for (const [who, cell] of [
    [ann, 'A1'],
    [bob, 'H1'],
    [ann, 'B1'],
  ])
    await fire(who, cell, thread);
  expect([posted(), thread.archived]).toEqual([[card], true]);
  expect(card.text).toContain('Ann **wins!**');
  await press(bob, 'Rematch', card);
  expect(latest().labels).toEqual(['Accept', 'Decline', 'Place my fleet']);
});

it('keeps the backing buttons, disabled, until a run of hits ends', async () => {
  const { ann, battle, tap, board } = await openHarbor();
  await battle({ options: { mode: 'sea-battle', size: 8, fleet: '4 3' }, fleet: 'A1 4 H, A3 3 H' });
  const backing = () => board().buttons.filter(({ label }) => label.endsWith('will win'));
  for (const cell of HITS.slice(0, 6)) await tap(ann, cell);
  expect(backing()).toMatchObject([{ disabled: true }, { disabled: true }]);
  await tap(ann, 'H8');
  expect(backing()).toEqual([]);
});

import { describe, expect, it } from 'vitest';
import { FLEET, HOUR, MINUTE, openHarbor } from '../support/harbor.js';
import { visit } from './venues.js';

describe('a challenger who is waiting', () => {
  it('places and readies unseen, and is first pinged for the battle', async () => {
    const { ann, bob, run, press, pass, posted, board } = await openHarbor();
    const { message: card } = await run(ann, 'challenge');
    expect(card.labels).toEqual(['Accept', 'Withdraw', 'Place my fleet']);
    expect((await press(bob, 'Place my fleet', card)).text).toContain('Only the challenger');
    const before = card.text;
    const { message: panel } = await press(ann, 'Place my fleet', card);
    for (const label of ['Shuffle', 'Clear', 'Undo', 'Ready', 'Unready', 'Ready'])
      await press(ann, label, panel);
    expect(panel.text).toContain('Waiting for your challenge to be accepted');
    await pass(MINUTE);
    expect(card.text).toBe(before);

    await press(bob, 'Accept', card);
    await pass(MINUTE);
    expect(card.text).toContain('Ann is ready');
    expect(panel.text).toContain('Waiting for Bob');
    expect(posted()).toEqual([card]);
    await press(bob, 'Quick start', card);
    expect(board().text).toContain('The battle begins');
    expect(posted().flatMap(({ pinged }) => pinged)).toEqual([ann]);
  });

  it('keeps a ship in hand when the challenge is accepted', async () => {
    const { ann, bob, run, press } = await openHarbor();
    const { message: card } = await run(ann, 'challenge');
    const { message: panel } = await press(ann, 'Place my fleet', card);
    await press(ann, panel.labels[3], panel);
    await press(bob, 'Accept', card);
    expect(panel.labels).toContain('Rotate');
  });

  it('does not restart the clock, or show the fleet when it runs out', async () => {
    const { ann, bob, run, pass, database } = await openHarbor();
    const { message: card } = await run(ann, 'challenge', { opponent: bob, pace: 'live' });
    await pass(HOUR - MINUTE);
    expect((await run(ann, 'place', { ships: FLEET, ready: true })).message.ephemeral).toBe(true);
    expect((await run(bob, 'place', { ships: FLEET })).text).toContain('not been accepted');
    await pass(MINUTE);
    expect(card.labels).toEqual([]);
    expect(await database.run((db) => db.match.findMany())).toMatchObject([
      { phase: 'over', reached: 'challenge' },
    ]);
  });

  it('withdraws an open challenge, which nobody else can do', async () => {
    const { ann, bob, run, press } = await openHarbor();
    const { message: card } = await run(ann, 'challenge');
    await run(ann, 'place', { ships: FLEET, ready: true });
    await press(bob, 'Withdraw', card);
    expect(card.labels).toContain('Accept');
    await press(ann, 'Withdraw', card);
    expect(card.deleted).toBe(true);
  });

  it('is told when an earlier withdrawal keeps the challenge from pinging', async () => {
    const { ann, bob, channel, run, press, latest } = await openHarbor();
    const notices = (who) => who.sees(channel).filter(({ text }) => text.includes('I did not ping Bob'));
    await press(ann, 'Decline', (await run(ann, 'challenge', { opponent: bob })).message);
    expect(notices(ann)).toEqual([]);
    await run(ann, 'challenge', { opponent: bob });
    expect([latest().pinged, notices(ann).length, notices(bob).length]).toEqual([[], 1, 0]);
  });

  it('places for a rematch, from the second seat', async () => {
    const { ann, bob, battle, resign, run, press, fire } = await openHarbor();
    await battle();
    await resign(bob);
    const { message: card } = await press(ann, 'Rematch');
    await run(ann, 'place', { ships: FLEET, ready: true });
    await press(bob, 'Accept', card);
    await run(bob, 'place', { ships: FLEET, ready: true });
    expect((await fire(bob, 'A1')).text).toContain('**A1**: Hit!');
  });
});

describe('the placing card', () => {
  it('leaves the rules to More, where a captain can also leave', async () => {
    const { bob, accepted, press, board } = await openHarbor();
    const card = await accepted();
    expect(card.text).not.toContain('Sink them all');
    const { message: more } = await press(bob, 'More', card);
    expect(more.text).toContain('Sink them all');
    await press(bob, 'Resign', (await press(bob, 'Resign', more)).message);
    expect(board().text).toContain('resigned');
  });

  it('lets the second captain leave in a group chat', async () => {
    const chat = visit(await openHarbor({ userInstall: true }), 'a group DM');
    const { bob, press, board } = chat;
    await chat.accepted();
    const { message: more } = await press(bob, 'More');
    await press(bob, 'Resign', more);
    await press(bob, 'Resign', more);
    expect(board().text).toContain('Bob resigned');
  });

  it('states the rules of a match that had no challenge', async () => {
    const { ann, run } = await openHarbor();
    expect((await run(ann, 'challenge', { level: 'cadet' })).text).toContain('Sink them all');
  });
});

describe('Rematch', () => {
  it('offers a spectator a challenge to the winner, with the same rules', async () => {
    const { ann, bob, cat, battle, resign, press, latest } = await openHarbor();
    await battle({ options: { mode: 'salvo', pace: 'daily' } });
    await resign(bob);
    const { message: offer } = await press(cat, 'Rematch');
    expect([offer.ephemeral, offer.text]).toEqual([true, expect.stringContaining('challenge Ann')]);
    await press(cat, 'Challenge the winner', offer);
    expect(latest().pinged).toEqual([ann]);
    expect(latest().text).toMatch(/Cat challenges .* to Harbor Clash.*Salvo.*Daily/s);
  });

  it('lets a spectator play the computer that won, at the same level', async () => {
    const { ann, cat, run, press, board, latest } = await openHarbor();
    await run(ann, 'challenge', { level: 'cadet', mode: 'harbor' });
    await run(ann, 'place', { ships: FLEET, ready: true });
    await press(ann, 'Resign', (await run(ann, 'resign')).message);
    await press(cat, 'Challenge the winner', (await press(cat, 'Rematch', board())).message);
    expect(latest().text).toMatch(/Cat is placing.*Cadet.* is ready/s);
  });

  it('puts a spectator on a clock against someone who beat the computer', async () => {
    const { ann, cat, run, press, fire, latest } = await openHarbor();
    // The ships fill the grid, so whoever fires first wins.
    await run(ann, 'challenge', { level: 'admiral', size: 2, fleet: '2,2' });
    await press(ann, 'Quick start');
    for (const cell of ['A1', 'A2', 'B1', 'B2']) await fire(ann, cell);
    await press(cat, 'Challenge the winner', (await press(cat, 'Rematch')).message);
    expect([latest().pinged, latest().text]).toEqual([[ann], expect.stringContaining('3 days')]);
  });

  it('from a private board leads to the new card, and to placing', async () => {
    const { ann, bob, battle, resign, run, press, board } = await openHarbor();
    await battle();
    const boards = [(await run(ann, 'board')).message, (await run(bob, 'board')).message];
    await resign(bob);
    const { message: offered } = await press(ann, 'Rematch', boards[0]);
    expect(offered.text).toContain('Your challenge is posted');
    for (const label of ['Place my fleet', 'Shuffle', 'Ready']) await press(ann, label, offered);
    const { message: accepted } = await press(bob, 'Rematch', boards[1]);
    expect(accepted.text).toContain('The match is on');
    await press(bob, 'Quick start', accepted);
    expect(board().text).toContain('The battle begins');
  });
});

it('names the real reason why /place did nothing', async () => {
  const { ann, bob, accepted, run } = await openHarbor();
  await accepted();
  for (const ships of ['a1-d4', 'a1-h8'])
    expect((await run(ann, 'place', { ships })).text).toContain('diagonally');
  await run(ann, 'place', { ships: FLEET, ready: true });
  expect((await run(ann, 'place', { ships: 'random' })).message.labels).toContain('Unready');
  await run(bob, 'place', { ships: FLEET, ready: true });
  expect((await run(ann, 'place', { ships: 'random' })).text).toBe(
    'The battle has begun, so your fleet is locked.',
  );
});

it('tells a diagonal from a direction and a length', async () => {
  const { ann, accepted, run } = await openHarbor();
  await accepted({ options: { mode: 'classic' } });
  expect((await run(ann, 'place', { ships: 'a1-d4' })).text).toContain('diagonally');
  for (const ships of ['e1-h4', 'b2-h3'])
    expect((await run(ann, 'place', { ships })).text).not.toContain('Rejected');
});

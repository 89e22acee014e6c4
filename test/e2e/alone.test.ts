import { describe, expect, it } from 'vitest';
import type { Channel, Message } from '../../sandbox/stand-in.js';
import { cellName, cellsOf } from '../../src/game/cell.js';
import { hullOf } from '../../src/game/vessel.js';
import { decodeSnapshot } from '../../src/store/snapshot.js';
import { DAY, FLEET, HOUR, openHarbor } from '../support/harbor.js';
import { VENUES, visit } from './venues.js';

async function onHerOwn(venue?: string) {
  const harbor = await openHarbor({ userInstall: true });
  const port = venue ? visit(harbor, venue) : { ...harbor, where: harbor.channel };
  const { ann, run, press, fire } = port;
  const start = async (where: Channel = port.where): Promise<Message> => {
    const { message: own } = await run(ann, 'play', {}, where);
    await press(ann, 'Computer', own);
    return own;
  };
  const battle = async (where?: Channel) => {
    const own = await start(where);
    await press(ann, 'Quick start', own);
    return own;
  };
  /** The cells of the computer's fleet in the live match. In Arsenal a hit fires again, so they win unanswered. */
  const targets = async () => {
    const row = await harbor.database.run((db) => db.match.findFirstOrThrow({ where: { phase: 'battle' } }));
    const { match } = decodeSnapshot(row);
    return match.fleets[1].flatMap((vessel) => cellsOf(hullOf(match.rules, vessel)).map(cellName));
  };
  return {
    ...harbor,
    ...port,
    start,
    battle,
    targets,
    async sinkAll(where: Channel = port.where) {
      for (const cell of await targets()) await fire(ann, cell, where);
    },
    /** The messages that Ann could aim on, or that show her a picture. */
    boards: (where: Channel = port.where) =>
      ann.sees(where).filter(({ labels, files }) => labels.includes('A') || files.length > 0),
  };
}

describe('a match that Computer starts', () => {
  it.each(['single', 'channel', 'thread'])('posts only its result, with reports:%s', async (reports) => {
    const { ann, configure, run, battle, targets, tap, posted, boards, restart } = await onHerOwn();
    await configure({ reports });
    await run(ann, 'preferences', { dm: true });
    const own = await battle();
    for (const cell of await targets()) {
      expect([posted(), boards(), own.text.includes('discord.com')]).toEqual([[], [own], false]);
      await tap(ann, cell, own);
    }
    await restart(HOUR);
    const [result, ...others] = posted();
    expect([others, result.pinged, result.repliesTo, boards(), boards(ann.dm)]).toEqual([
      [],
      [],
      undefined,
      [own],
      [],
    ]);
    for (const { text, labels } of [own, result])
      expect([text, labels]).toEqual([
        expect.stringMatching(/Ann \*\*wins/),
        ['Play Captain', 'Replay', 'Review'],
      ]);
  });

  it.each([undefined, ...Object.keys(VENUES)])(
    'is typed to its result on one board, in %s',
    async (venue) => {
      const { ann, start, run, sinkAll, posted, boards } = await onHerOwn(venue);
      await start();
      await run(ann, 'place', { ships: FLEET, ready: true });
      expect([posted(), boards().map(({ labels }) => labels[0])]).toEqual([[], ['A']]);
      await sinkAll();
      for (const messages of [posted(), boards()])
        expect(messages.map(({ text }) => text)).toEqual([expect.stringMatching(/Ann \*\*wins/)]);
    },
  );

  it('comes back after a restart, for its captain only', async () => {
    const { ann, bob, battle, targets, run, fire, press, restart, posted } = await onHerOwn();
    await battle();
    await restart(DAY);
    const [cell] = await targets();
    const { message: list } = await run(ann, 'matches');
    expect(list.text).not.toContain('discord.com');
    for (const show of [
      () => press(ann, '#1 Ann vs Computer (Cadet)', list),
      () => run(ann, 'board'),
      () => fire(ann, cell),
      () => fire(ann, cell),
    ]) {
      const { message } = await show();
      expect([message.ephemeral, message.labels[0]]).toEqual([true, 'A']);
    }
    for (const command of ['matches', 'board']) expect((await run(bob, command)).text).not.toContain('#1');
    expect(posted()).toEqual([]);
  });

  it('posts nothing if it is resigned before a shot, or lapses', async () => {
    const { ann, start, battle, targets, resign, fire, run, pass, posted } = await onHerOwn();
    for (const begin of [start, battle]) {
      await begin();
      expect((await resign(ann)).message.labels).toEqual(['Rematch']);
    }
    await battle();
    await fire(ann, (await targets())[0]);
    await pass(8 * DAY);
    expect([(await run(ann, 'matches')).text, posted()]).toEqual(['No live matches.', []]);
  });

  it('posts a resignation once, although Discord was down, and keeps the rematch private', async () => {
    const { discord, ann, battle, targets, fire, resign, press, restart, posted } = await onHerOwn();
    await battle();
    await fire(ann, (await targets())[0]);
    const restore = discord.faults.add(({ route }) => route === 'createMessage', { status: 502 }, Infinity);
    await resign(ann);
    await restart(HOUR, restore);
    const [result] = posted();
    const { message: card } = await press(ann, 'Rematch', result);
    expect([card.text, posted()]).toEqual([expect.stringContaining('Cadet'), [result]]);
    expect(card.labels).toEqual(['Place my fleet', 'Quick start']);
  });
});

describe('beating the computer', () => {
  it('leads up to the admiral, on the private board throughout', async () => {
    const { ann, start, press, sinkAll, posted, boards } = await onHerOwn();
    let card = await start();
    for (const from of [() => posted().at(-1), () => boards().at(-1), null]) {
      await press(ann, 'Quick start', card);
      await sinkAll();
      if (from) ({ message: card } = await press(ann, from().labels[0], from()));
    }
    expect(posted().map(({ text, labels }) => [text.match(/\((\w+)\)/)[1], labels[0]])).toEqual([
      ['Cadet', 'Play Captain'],
      ['Captain', 'Play Admiral'],
      ['Admiral', 'Rematch'],
    ]);
  });

  it('after /challenge offers anyone the next level in public, with the same rules', async () => {
    const { ann, bob, run, press, sinkAll, board } = await onHerOwn();
    await run(ann, 'challenge', { level: 'cadet', mode: 'arsenal', size: 4, fleet: '2' });
    await press(ann, 'Quick start');
    await sinkAll();
    await press(bob, 'Play Captain');
    expect(board().text).toMatch(/4×4.*Bob.*Computer \(Captain\)/s);
  });
});

describe('the DM with the bot', () => {
  const cases = ['play', 'challenge', 'raid'].flatMap((command) =>
    [true, false].map((on) => ({ command, on })),
  );
  it.each(cases)('has one board after /$command, with text and dm $on', async ({ command, on }) => {
    const { ann, run, press, fire, tap, targets, boards, posted } = await onHerOwn();
    await run(ann, 'preferences', { text: on, dm: on }, ann.dm);
    const { message: first } = await run(ann, command, command === 'play' ? {} : { mode: 'arsenal' }, ann.dm);
    for (const label of ['Computer', 'Quick start'])
      if (first.labels.includes(label)) await press(ann, label, first);
    for (const [nth, cell] of (await targets()).entries()) {
      if (nth === 2) await run(ann, 'board', {}, ann.dm);
      const [own, ...others] = boards(ann.dm);
      expect([others, own.files.length]).toEqual([[], on ? 0 : 1]);
      await (nth % 2 ? fire(ann, cell, ann.dm) : tap(ann, cell, own));
    }
    expect(boards(ann.dm)).toHaveLength(on ? 0 : 1);
    expect(posted(ann.dm).filter(({ labels }) => labels.includes('Replay'))).toHaveLength(1);
  });
});

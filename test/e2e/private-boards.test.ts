import { EventEmitter, once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, openHarbor, SECOND } from '../support/harbor.js';

const STATUS = /Waiting|Your turn/;
const withButtons = (messages) => messages.filter(({ labels }) => labels.length > 0);

/** Holds back the next edit that tells a captain it is their turn. */
function holdTurnEdit(discord) {
  const steps = new EventEmitter();
  const isHeld = ({ route, body }) =>
    route === 'editReply' && body.content.includes('Your turn') && steps.emit('sent');
  discord.faults.add(isHeld, { heldUntil: once(steps, 'released') });
  return { sent: once(steps, 'sent'), release: () => steps.emit('released') };
}

describe('a private board', () => {
  it('is the only one with buttons, and follows the match to its end', async () => {
    const { channel, ann, bob, accepted, run, press, tap, resign, clock } = await openHarbor();
    await accepted();
    await press(bob, 'Quick start');
    const first = bob.sees(channel).find(({ ephemeral }) => ephemeral);
    await press(ann, 'Quick start');
    expect(first.text).toContain('Waiting for Ann');
    const picture = first.files[0].bytes;
    await tap(ann, 'A1');
    expect(first.text).toMatch(/Ann fired at \*\*A1.*Your turn/s);
    expect(first.text).toContain(`<t:${(clock.time + 5 * MINUTE) / 1000}:R>`);
    expect(first.files[0].bytes).not.toEqual(picture);

    const { message: second } = await run(bob, 'board');
    expect(first.text).not.toMatch(STATUS);
    expect(withButtons(bob.sees(channel).filter(({ ephemeral }) => ephemeral))).toEqual([second]);
    expect((await press(bob, 'Refresh', second)).message).toBe(second);
    await tap(bob, 'B2');
    expect(second.text).toContain('Waiting for Ann');
    await resign(ann);
    expect(second.text).toContain('Bob **wins!**');
    expect(second.labels).toContain('Rematch');
  });

  it('ends up current when a slow edit lands after a newer answer', async () => {
    const { discord, channel, ann, bob, battle, run, board, settle } = await openHarbor();
    await battle();
    const { message: own } = await run(bob, 'board');
    await bob.press(own, 'H');
    const slow = holdTurnEdit(discord);
    await ann.command(channel, 'fire', { cell: 'A1' });
    await slow.sent;
    await bob.command(channel, 'fire', { cell: 'H8' });
    await bob.press(own, 'Refresh');
    slow.release();
    await settle();
    expect([board().text, own.text]).toEqual([
      expect.stringContaining('**H8**'),
      expect.stringContaining('Waiting for Ann'),
    ]);
  });

  it('goes straight to the latest move after a slow edit', async () => {
    const { discord, channel, ann, bob, battle, run, settle } = await openHarbor();
    await battle();
    const { message: own } = await run(bob, 'board');
    const slow = holdTurnEdit(discord);
    await ann.command(channel, 'fire', { cell: 'A1' });
    await slow.sent;
    // Both private boards hear of a move together, so Ann's shows when Bob's has heard.
    const { message: anns } = await ann.command(channel, 'board');
    for (const [who, cell] of [
      [bob, 'H8'],
      [ann, 'A2'],
      [bob, 'H7'],
      [ann, 'A3'],
    ]) {
      await who.command(channel, 'fire', { cell });
      await discord.until(() => anns.text.includes(`**${cell}**`));
    }
    const before = own.history.length;
    slow.release();
    await settle();
    const shown = [...own.history.slice(before + 1), own];
    expect(shown.map(({ content }) => content.match(/(?<=\*\*)[A-H]\d/g).at(-1))).toEqual(['A1', 'A3']);
  });

  it('stops saying whose turn it is before its token dies or the bot stops', async () => {
    const { ann, bob, cat, battle, run, press, tap, pass, restart } = await openHarbor();
    await battle({ options: { pace: 'daily' } });
    const { message: own } = await run(bob, 'board');
    expect((await run(cat, 'board')).text).not.toMatch(/Waiting|turn/);
    await pass(14 * MINUTE);
    expect([STATUS.test(own.text), own.labels]).toEqual([false, ['Refresh']]);
    await pass(HOUR);
    await press(bob, 'Refresh', own);
    await tap(ann, 'A1');
    expect(own.text).toContain('Your turn');
    await restart();
    expect([STATUS.test(own.text), own.labels]).toEqual([false, ['Refresh']]);
  });

  it('keeps the captain’s own shot in view after the computer’s run of hits', async () => {
    const { ann, run, tap } = await openHarbor();
    // Ships this long give the admiral runs of hits.
    const options = { level: 'admiral', mode: 'sea-battle', size: 4, fleet: '4 4' };
    for (const text of [false, true]) {
      await run(ann, 'preferences', { text });
      await run(ann, 'challenge', options);
      const { message: own } = await run(ann, 'place', { ships: 'random', ready: true });
      while (!own.text.includes('wins!')) {
        const open = (pattern) => own.buttons.find((it) => !it.disabled && pattern.test(it.label))?.label;
        if (!open(/^[A-F]\d$/)) await tap(ann, open(/^[A-F]$/), own);
        const cell = open(/^[A-F]\d$/);
        await tap(ann, cell, own);
        expect(own.text).toMatch(new RegExp(`(Ann fired|[Ll]ast shots? by Ann).*${cell}`));
      }
    }
  });

  it('gives every shot of two long salvos', async () => {
    const { ann, bob, battle, run, fire } = await openHarbor();
    const cells = [1, 3].flatMap((row) => [...'ABCDEFGHIJ'].map((column) => column + row));
    const fleet = cells.map((cell) => `${cell} 1 H`).join(', ');
    await battle({ options: { mode: 'salvo', size: 12, fleet: cells.map(() => 1).join(' ') }, fleet });
    const { message: own } = await run(ann, 'board');
    const [hers, his] = [cells.map((cell) => `${cell[0]}${Number(cell[1]) + 4}`), [...cells.slice(1), 'L12']];
    await fire(ann, hers.join(' '));
    await fire(bob, his.join(' '));
    for (const cell of [...hers, ...his]) expect(own.text).toMatch(new RegExp(`\\b${cell}\\b`));
    expect(own.text).toContain('Your turn');
  });

  it('as text, ends with the news and says nothing twice', async () => {
    const { ann, bob, cat, battle, run, press, fire } = await openHarbor();
    expect((await run(ann, 'help')).text).toContain('text:true');
    await battle({ options: { size: 3, fleet: '2' }, fleet: 'A1 2 H' });
    await press(ann, 'Text boards', (await press(ann, 'More')).message);
    await run(cat, 'preferences', { text: true });
    for (const [hers, his] of [
      ['A3', 'A3'],
      ['B3', 'B3'],
      ['C3', 'C3'],
      ['A2', 'A2'],
      ['A1', 'C2'],
    ]) {
      await fire(ann, hers);
      await fire(bob, his);
    }
    const { message: own } = await press(ann, 'My fleet');
    expect(own.files).toEqual([]);
    expect(own.text.split('\n').at(-1)).toMatch(
      /^Your turn\. .*Last shot by Bob: C2 \(miss\)\. .*follow up: A1\.$/,
    );
    expect(own.text).toContain('Not tried yet');
    for (const { text } of [own, await run(cat, 'board')]) {
      expect(text.match(/Your turn|fires next/gi)).toHaveLength(1);
      expect(text).not.toContain('fired at');
    }
  });
});

describe('a DM board', () => {
  it('brings challenges, turns that would ping and reminders as new messages', async () => {
    const { ann, bob, run, press, tap, pass, clock } = await openHarbor();
    await run(bob, 'preferences', { dm: true });
    const [hello] = bob.dms();
    const only = () => {
      const lasting = bob.dms().filter((message) => message !== hello && !message.ephemeral);
      expect(lasting).toHaveLength(1);
      return lasting[0];
    };
    const expectNew = async (action, text) => {
      const old = bob.dms().at(-1);
      await action();
      expect([only() === old, only().silent, only().text]).toEqual([
        false,
        false,
        expect.stringContaining(text),
      ]);
    };
    await expectNew(
      () => run(ann, 'challenge', { opponent: bob, mode: 'harbor', pace: 'live' }),
      'challenges',
    );
    const first = only();
    await press(bob, 'Accept', first);
    await press(bob, 'Shuffle', first);
    await press(bob, 'Ready', first);
    await press(ann, 'Quick start');
    await tap(ann, 'A1');
    expect([only(), first.text]).toEqual([first, expect.stringContaining('Your turn')]);
    await expectNew(() => pass(30 * SECOND), 'Your turn');
    await expectNew(() => pass(210 * SECOND), 'nearly up');

    await press(ann, 'Give more time', (await press(ann, 'More')).message);
    expect(only().text).not.toContain('nearly up');
    expect(only().text).toContain(`<t:${(clock.time + DAY) / 1000}:R>`);
    await expectNew(() => pass(20 * HOUR), 'nearly up');
  });

  it('is the answer to a typed move, is retried, and ends with the rating and Rematch', async () => {
    const { discord, ann, bob, battle, trade, run, fire, press, resign, pass, latest } = await openHarbor();
    await battle();
    await run(ann, 'preferences', { dm: true });
    await trade(8);
    const { message: own } = await fire(ann, 'H8', ann.dm);
    expect([ann.dms(), own.ephemeral]).toEqual([[own], false]);
    expect(own.text).toContain('Waiting for Bob');

    const restore = discord.faults.add(({ path }) => path.includes(ann.dm.id), { status: 502 }, Infinity);
    await fire(bob, 'F8');
    restore();
    expect(own.text).toContain('Waiting for Bob');
    await pass(5 * SECOND);
    expect(own.text).toContain('Your turn');

    await resign(bob);
    const [result, ...others] = ann.dms();
    expect(others).toEqual([]);
    expect(result.text).toMatch(/Ann \*\*\d+\*\* \(\+\d+\)/);
    await press(ann, 'Rematch', result);
    expect([latest().labels, latest().pinged]).toEqual([['Accept', 'Decline', 'Place my fleet'], [bob]]);
  });

  it('stays the only board when a private question in that DM is answered', async () => {
    const { ann, cat, battle, run, fire, press } = await openHarbor();
    await battle();
    await battle({ second: cat });
    await run(ann, 'preferences', { dm: true });
    const { message: question } = await fire(ann, 'A1', ann.dm);
    await press(ann, '#1 Ann vs Bob', question);
    const boards = withButtons(ann.sees(ann.dm));
    expect(boards.map(({ text }) => text.match(/#\d/)[0])).toEqual(['#2', '#1']);
    expect([boards[1].ephemeral, boards[1].text]).toEqual([
      false,
      expect.stringContaining('Waiting for Bob'),
    ]);
  });

  it('is retired by `dm:false` and by `/forget`', async () => {
    const { ann, bob, battle, run, press } = await openHarbor();
    await battle();
    for (const who of [ann, bob]) await run(who, 'preferences', { dm: true });
    expect([...ann.dms(), ...bob.dms()].map(({ files }) => files.length)).toEqual([1, 1]);
    await run(ann, 'preferences', { dm: false });
    await press(bob, 'Forget me', (await run(bob, 'forget')).message);
    const blank = { content: 'This board is no longer kept up to date.', files: [], rows: [] };
    expect([...ann.dms(), ...bob.dms()].map((message) => message.copy())).toMatchObject([blank, blank]);
  });
});

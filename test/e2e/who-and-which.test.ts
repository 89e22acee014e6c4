import { describe, expect, it } from 'vitest';
import { FLEET, openHarbor } from '../support/harbor.js';

describe('a name', () => {
  it('is on the board, its picture and its buttons, and is refreshed when its owner acts', async () => {
    const { ann, bob, channel, battle, tap, run, board } = await openHarbor();
    await battle();
    expect(board().files[0].description).toMatch(/Ann.*Bob/s);
    ann.rename('Анна');
    await tap(ann, 'A1');
    expect(board().text).toMatch(/\*\*#1\*\*.*Анна vs .*Bob/);
    expect(board().files[0].description).toContain('Анна');
    expect(board().labels).toContain('Анна will win');
    expect((await run(bob, 'matches')).text).toMatch(/#1.*Анна.*4–4 ships afloat/);
    expect(channel.messages.flatMap(({ rawMentions }) => rawMentions)).toEqual([]);
  });

  it('stays text, in any script', async () => {
    const { guild, ann, cat, channel, battle, run, press, resign, board } = await openHarbor();
    const names = [
      ['@everyone **x**', '@\u200beveryone \\*\\*x\\*\\*'],
      [cat.mention, `\\<@\u200b${cat.id}\\>`],
      ['[a](https://b.c) `/fire`', '\\[a\\](https\\:\\/\\/b.c) \\`\\/fire\\`'],
      ['# {name} ||$&||', '\\# {name} \\|\\|$&\\|\\|'],
      ['1. \u202eمحمد\n船長', '\u20681\\. محمد船長\u2069'],
      ['😀'.repeat(16), '😀'.repeat(16)],
      ['\u3164\u2800', 'A captain'],
    ];
    for (const [name, written] of names) {
      const rival = guild.addMember(name);
      await battle({ first: rival, second: ann, options: { size: 2, fleet: '1' }, fleet: 'A1 1' });
      const texts = [board().text, (await run(cat, 'matches')).text, (await run(ann, 'resign')).text];
      texts.push((await press(ann, 'My fleet')).text);
      await resign(rival);
      for (const text of [...texts, board().text]) expect(text).toContain(written);
    }
    expect(channel.messages.filter(({ pinged }) => pinged.includes(cat))).toEqual([]);
    expect(channel.messages.flatMap(({ rawMentions }) => rawMentions)).toEqual([]);
  });
});

describe('with several matches', () => {
  it('asks which, and the button completes the same action', async () => {
    const { guild, ann, run, press, fire, accepted } = await openHarbor();
    const [dan, eve] = ['Dan', '@everyone **Eve**'].map((name) => guild.addMember(name));
    for (const second of [dan, eve]) await accepted({ second });
    const asked = await run(ann, 'place', { ships: 'H1 4 V, A3 3 H, A5 3 V, G8 2 H', ready: true });
    const labels = ['#1 Ann vs Dan', '#2 Ann vs @everyone **Eve**'];
    expect(asked.message.labels.toSorted()).toEqual(labels);
    expect(asked.text).not.toContain('@everyone');
    await press(ann, labels[1], asked.message);
    expect((await run(ann, 'place', { ships: FLEET, ready: true, match: '#1' })).text).toContain(
      'Waiting for Dan',
    );
    for (const rival of [dan, eve]) await run(rival, 'place', { ships: FLEET, ready: true });

    const which = await fire(ann, 'A1');
    expect(which.text).toContain('Which match');
    await press(ann, labels[1], which.message);
    expect((await fire(eve, 'H4')).text).toContain('**H4**: Hit!');
    expect((await fire(dan, 'H4')).text).toContain('not your turn');
  });

  it('never spends a move in a match that was not meant', async () => {
    const { ann, bob, cat, channel, battle, run, fire } = await openHarbor();
    await battle();
    await battle({ second: cat });
    const { choices } = await ann.autocomplete(channel, 'fire', { cell: 'E1', match: 'bob' });
    expect(choices.map(({ name }) => name)).toEqual(['#1 Ann vs Bob · Harbor']);
    expect((await run(ann, 'fire', { cell: 'E1', match: choices[0].value })).text).toMatch(/#1.*E1/s);
    // Only #2 can take a shot, but Ann last moved in #1.
    expect((await fire(ann, 'F1')).text).toContain('Which match');
    expect((await run(ann, 'fire', { cell: 'F1', match: '1' })).text).toContain('not your turn');
    expect((await run(ann, 'fire', { cell: 'F1', match: '#3' })).text).toContain('no such match');
    expect((await run(ann, 'fire', { cell: 'F1', match: '#2' })).text).toMatch(/#2.*F1/s);
    expect((await fire(ann, 'G1')).text).toContain('not your turn');
    await fire(cat, 'A1');
    expect((await fire(ann, 'G1')).text).toMatch(/#2.*G1/s);
    for (const rival of [bob, cat]) await fire(rival, 'A2');
    expect((await fire(ann, 'H1')).text).toContain('Which match');
  });

  it('asks about a cell that was already fired at in one of two waiting duels', async () => {
    const { ann, bob, cat, battle, run, fire } = await openHarbor();
    await battle();
    await battle({ second: cat });
    await run(ann, 'fire', { cell: 'E1', match: '1' });
    await run(ann, 'fire', { cell: 'F1', match: '2' });
    for (const rival of [bob, cat]) await fire(rival, 'A1');
    expect((await fire(ann, 'E1')).text).toContain('Which match');
  });

  it('asks just after another duel has ended, until the captain moves or two minutes pass', async () => {
    const { guild, ann, bob, cat, battle, press, fire, resign, pass } = await openHarbor();
    const dan = guild.addMember('Dan');
    for (const second of [bob, cat, dan]) await battle({ second });
    await resign(dan);
    await resign(bob);
    const asked = await fire(ann, 'E1');
    expect(asked.text).toMatch(/#[13] has just ended.*Which match/);
    await press(ann, '#2 Ann vs Cat', asked.message);
    await fire(cat, 'A1');
    expect((await fire(ann, 'F1')).text).toMatch(/#2.*F1/s);

    await battle({ second: dan });
    await resign(cat);
    await pass(121_000);
    expect((await fire(ann, 'G1')).text).toMatch(/#4.*G1/s);
  });

  it('puts a duel here before a hunt or the computer, even one whose battle has not begun', async () => {
    const { guild, ann, bob, run, press, fire, accepted } = await openHarbor();
    await run(ann, 'solo');
    await accepted();
    await run(ann, 'place', { ships: FLEET, ready: true });
    expect((await fire(ann, 'A1')).text).toContain('Which match');
    await run(bob, 'place', { ships: FLEET, ready: true });
    await press(
      ann,
      'Quick start',
      (await run(ann, 'challenge', { level: 'cadet', mode: 'harbor' })).message,
    );
    expect((await fire(ann, 'A1', guild.addChannel('lobby'))).text).toContain('Which match');
    expect((await fire(ann, 'A1')).text).toMatch(/#1.*A1/s);
    expect((await fire(ann, 'A2')).text).toContain('not your turn');
    expect((await fire(ann, 'A2', ann.dm)).text).toContain('Which match');
  });

  it('prefers the match in this channel, and reports a move from elsewhere at home', async () => {
    const { discord, guild, ann, bob, cat, battle, fire, run, board, posted } = await openHarbor();
    const [annex, lobby] = ['annex', 'lobby'].map((name) => guild.addChannel(name));
    await battle();
    await battle({ second: cat, where: annex });
    expect((await fire(ann, 'A1', annex)).text).toMatch(/#2.*A1/s);
    expect((await fire(ann, 'A2', annex)).text).toContain('not your turn');

    const away = await run(ann, 'fire', { cell: 'H8', match: '#1' }, lobby);
    expect([away.message.ephemeral, posted(lobby)]).toEqual([true, []]);
    for (const { text } of [away, board()]) expect(text).toContain('**H8**: Miss.');

    const abroad = discord.addGuild('Abroad');
    abroad.addMember(bob);
    expect((await fire(bob, 'A1', abroad.addChannel())).text).toContain('no match');
  });

  it("offers /board the channel's matches beside a hunt", async () => {
    const { cat, battle, run, press } = await openHarbor();
    await battle();
    await run(cat, 'solo');
    const { message } = await run(cat, 'board');
    expect(message.labels).toEqual(['Solo hunt', '#1 Ann vs Bob']);
    expect((await press(cat, '#1 Ann vs Bob', message)).message.labels).toEqual(['Refresh']);
  });
});

import { describe, expect, it } from 'vitest';
import { FLEET, openHarbor } from '../support/harbor.js';

describe('a challenge', () => {
  it('cannot go to oneself or to another bot', async () => {
    const { guild, ann, run, posted } = await openHarbor();
    expect((await run(ann, 'challenge', { opponent: ann })).text).toContain('cannot challenge yourself');
    const robot = guild.addMember('Robot', { bot: true });
    expect((await run(ann, 'challenge', { opponent: robot })).text).toContain('Other bots cannot play');
    expect(posted()).toEqual([]);
  });

  it('cannot go to someone who cannot see the channel', async () => {
    const { channel, ann, bob, run, heard, posted } = await openHarbor();
    channel.deny(bob, 'ViewChannel');
    await heard();
    expect((await run(ann, 'challenge', { opponent: bob })).text).toContain('cannot see this channel');
    expect(posted()).toEqual([]);
  });

  it('is what /resign means in its channel, and a resignation before the battle is unrated', async () => {
    const { guild, ann, cat, accepted, run, resign, latest } = await openHarbor();
    const annex = guild.addChannel('annex');
    await accepted();
    const { message: card } = await run(ann, 'challenge', { opponent: cat }, annex);
    await resign(ann, annex);
    expect(card.text).toContain('withdrew');
    await resign(ann, annex);
    expect(latest().text).toMatch(/resigned.*Unrated/s);
  });

  it('is answered only by the one invited, and withdrawn by the challenger', async () => {
    const { ann, bob, cat, run, press, posted } = await openHarbor();
    const { message: card } = await run(ann, 'challenge', { opponent: bob });
    const stale = card.copy();
    expect((await press(cat, 'Accept')).text).toContain('not yours to answer');
    expect((await press(cat, 'Decline')).text).toContain('not yours to answer');
    expect((await press(ann, 'Accept')).text).toContain('your own challenge');
    await press(ann, 'Decline');
    expect(card.text).toContain('withdrew');
    expect(card.labels).toEqual([]);
    expect((await press(bob, 'Accept', stale)).text).toContain('over');

    const { message: second } = await run(ann, 'challenge', { opponent: bob });
    await press(bob, 'Decline');
    expect(second.text).toContain(`${bob.mention} declined`);
    expect(posted()).toEqual([card, second]);
  });

  it('goes to exactly one of those who accept an open one at once', async () => {
    const { ann, bob, cat, run, settle } = await openHarbor();
    const { message: card } = await run(ann, 'challenge');
    const answers = await Promise.all([bob, cat].map((who) => who.press(card.copy(), 'Accept')));
    await settle();
    expect(answers.filter(({ text }) => text.includes('already been accepted'))).toHaveLength(1);
    expect([bob, cat].filter((who) => card.text.includes(who.mention))).toHaveLength(1);
  });

  it('is limited to one a pair and three a challenger, with links and a way out', async () => {
    const { guild, ann, bob, cat, run, press } = await openHarbor();
    const { message: card } = await run(ann, 'challenge', { opponent: bob });
    expect((await run(bob, 'challenge', { opponent: ann })).text).toContain(card.id);
    await run(ann, 'challenge', { opponent: cat });
    await run(ann, 'challenge');
    const dan = guild.addMember('Dan');
    const refused = await run(ann, 'challenge', { opponent: dan });
    expect(refused.text).toContain('3 challenges waiting');

    await press(ann, 'Resign', (await press(ann, 'Leave 1', refused.message)).message);
    expect(card.text).toContain('withdrew');
    expect((await run(ann, 'challenge', { opponent: dan })).message.ephemeral).toBe(false);
  });

  it('counts up to ten matches, but not the challenges received', async () => {
    const { guild, ann, run, press, accepted } = await openHarbor();
    const others = [...Array(11).keys()].map((number) => guild.addMember(`Member${number}`));
    const cards = [];
    for (const other of others) cards.push((await run(other, 'challenge', { opponent: ann })).message);
    await accepted();
    await Promise.all(cards.map((card) => press(ann, 'Accept', card)));
    const waiting = cards.filter(({ labels }) => labels.includes('Accept'));
    expect(waiting).toHaveLength(2);

    const refused = await press(ann, 'Accept', waiting[0]);
    expect(refused.text).toContain('You are in 10 matches');
    expect(refused.message.labels).toHaveLength(10);
    expect(refused.text).toContain('10. ');
    expect((await run(ann, 'challenge')).text).toContain('You are in 10 matches');
    expect((await run(ann, 'matches')).text).toContain('Your matches');
  });
});

describe('placing', () => {
  it('works by the panel and its form', async () => {
    const { ann, cat, accepted, press, settle } = await openHarbor();
    const card = await accepted();
    expect((await press(cat, 'Place my fleet', card)).text).toContain('only its captains');
    const { message: panel } = await press(ann, 'Place my fleet', card);
    expect(panel.ephemeral).toBe(true);
    expect(panel.labels).toEqual(expect.arrayContaining(['Shuffle', 'Undo', 'Clear', 'Ready']));
    const type = async (text: string) => {
      await ann.submit((await press(ann, 'Type a vessel', panel)).modal, [text]);
      await settle();
    };

    await type('b2,4,h');
    expect(panel.text).toContain('Left to place: Cruiser (3), Submarine (3), Destroyer (2).');
    await type('H8 3 down');
    expect(panel.text).toContain('Rejected: vessel would leave the grid');
    await press(ann, 'Shuffle', panel);
    expect(panel.text).toContain('All placed');
    await press(ann, 'Undo', panel);
    expect(panel.text).toContain('Left to place: Destroyer (2).');
    await press(ann, 'Clear', panel);
    expect(panel.text).toContain('Left to place: Battleship (4), Cruiser');
    await press(ann, 'Shuffle', panel);
    const stale = panel.copy();
    await press(ann, 'Ready', panel);
    expect(card.text).toContain(`${ann.mention} is ready`);
    expect((await press(ann, 'Shuffle', stale)).text).toContain('locked');
  });

  it('applies all of several vessels or none, and answers every /place in private', async () => {
    const { ann, bob, cat, channel, run, accepted } = await openHarbor();
    const place = async (who, ships, ready = false) => {
      const { message, text } = await run(who, 'place', { ships, ready });
      expect(message.ephemeral).toBe(true);
      return text;
    };
    expect(await place(ann, 'A1 4 H')).toContain('no match');
    await accepted();
    expect(await place(ann, 'A1 4 H; A1 3 V')).toMatch(/overlap.*Left to place: Battleship/s);
    expect(await place(ann, 'Z1 4 H')).toContain('Rejected: column must be A-H');
    expect(await place(ann, 'A1 4 H', true)).toMatch(/not complete.*Left to place: Battleship/s);
    expect(await place(ann, 'A1 4 H')).toContain('Left to place: Cruiser');
    expect(await place(ann, 'clear')).toContain('Left to place: Battleship');
    expect(await place(ann, FLEET, true)).toContain('locked');
    expect(await place(ann, 'clear')).toContain('locked');
    await place(bob, 'random', true);
    expect(cat.sees(channel).at(-1).text).toContain('The battle begins');
    expect(
      cat
        .sees(channel)
        .map((message) => message.exposedArguments.ships)
        .filter(Boolean),
    ).toEqual([]);
  });

  it('tells a captain whose remaining vessels no longer fit', async () => {
    const { ann, run, accepted } = await openHarbor();
    await accepted({ options: { size: 3, fleet: '3 1', touching: false } });
    expect((await run(ann, 'place', { ships: 'B2 1' })).text).toContain('no longer fit');
    expect((await run(ann, 'place', { ships: 'random' })).text).toContain('Could not fit');
  });
});

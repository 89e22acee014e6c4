import { describe, expect, it } from 'vitest';
import { openHarbor } from '../support/harbor.js';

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
    const { guild, ann, cat, accepted, run, press, resign, board } = await openHarbor();
    const annex = guild.addChannel('annex');
    await accepted();
    const { message: card } = await run(ann, 'challenge', { opponent: cat }, annex);
    await press(ann, 'Call off', (await run(ann, 'resign', {}, annex)).message);
    expect(card.text).toContain('withdrew');
    await resign(ann, annex);
    expect(board().text).toMatch(/resigned.*Unrated/s);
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

    const { message: second } = await run(bob, 'challenge', { opponent: ann });
    await press(ann, 'Decline');
    expect(second.text).toContain('Ann declined');
    expect(posted()).toEqual([card, second]);
  });

  it('goes to exactly one of those who accept an open one at once', async () => {
    const { ann, bob, cat, run, settle } = await openHarbor();
    const { message: card } = await run(ann, 'challenge');
    const answers = await Promise.all([bob, cat].map((who) => who.press(card.copy(), 'Accept')));
    await settle();
    expect(answers.filter(({ text }) => text.includes('already been accepted'))).toHaveLength(1);
    expect([bob, cat].filter((who) => card.text.includes(who.name))).toHaveLength(1);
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

    await press(ann, 'Call off', (await press(ann, 'Leave #1', refused.message)).message);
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
    expect(refused.message.labels.filter((label) => label.startsWith('Leave'))).toHaveLength(10);
    expect(refused.text.match(/^- \*\*#\d+/gm)).toHaveLength(10);
    expect((await run(ann, 'challenge')).text).toContain('You are in 10 matches');
    expect((await run(ann, 'matches')).text).toContain('Your matches');
  });
});

it('does not resign for a Call off that was pressed after the challenge was accepted', async () => {
  const { ann, bob, run, press, board } = await openHarbor();
  const { message: card } = await run(ann, 'challenge', { opponent: bob });
  const { message: question } = await run(ann, 'resign');
  await press(bob, 'Accept', card);
  expect((await press(ann, 'Call off', question)).text).toContain('already been accepted');
  expect(board().labels).toContain('Quick start');
});

it('asks again when the button that confirms leaving names no phase, as those of 1.0.0 do', async () => {
  const { ann, run, press, accepted, board } = await openHarbor();
  await accepted();
  const old = (await run(ann, 'resign')).message.copy();
  const rows = JSON.parse(JSON.stringify(old.rows).replace(':placement', ''));
  const { message: question } = await press(ann, 'Resign', { ...old, rows });
  expect(board().labels).toContain('Quick start');
  await press(ann, 'Resign', question);
  expect(board().labels).toContain('Rematch');
});

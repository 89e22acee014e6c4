import { describe, expect, it } from 'vitest';
import type { Message, User } from '../../sandbox/stand-in.js';
import { gameNight } from '../support/game-night.js';
import { HITS, openHarbor } from '../support/harbor.js';
import { hunting } from '../support/hunting.js';
import { openRaid } from '../support/raid.js';

// The second half of a double tap lands on whatever the first has put in the button's place.

/** Actions that only show, ask or aim. Any action that is not listed counts as harmful. */
const HARMLESS = [
  ...['cancel', 'leave', 'more', 'play', 'daily', 'fleet', 'mine', 'replay', 'review', 'takeAim', 'ourFleet'],
  ...['panel', 'early', 'hand', 'berth', 'rotate', 'overview', 'type', 'column', 'arm'],
];
/** A private board without weapons ends with DM me, whose answer offers to undo it. */
const ON_OWN_BOARD = ['DM me'];
/** A phone fits this many short buttons on a line, and wraps the rest. */
const PER_LINE = 3;
/** A label longer than this is as wide as two short buttons. */
const SHORT = 9;

/** The buttons of `row` that a finger may be over, if it was on `label` in the row `from`. */
function reachable(from, label: string, row) {
  const buttons = row?.components ?? [];
  if (from.components.length > PER_LINE || buttons.length > PER_LINE) return buttons;
  const at = from.components.findIndex((each) => each.label === label);
  return buttons.slice(at, at + (label.length > SHORT ? 2 : 1));
}

/** Gives `step`, which presses a button and checks everything that appears under it. */
function walker({ press, board }) {
  return async (who: User, label: string, message: Message = board(), allowed: string[] = []) => {
    const { channel, rows } = message;
    const before = who.sees(channel);
    const row = rows.findIndex(({ components }) =>
      components.some((each) => 'label' in each && each.label === label),
    );
    const fromBottom = row - rows.length;
    const answer = await press(who, label, message);

    // A chat that is scrolled to its end grows upwards, so a redrawn row is also counted from the bottom.
    const redrawn =
      message.deleted || message.rows === rows ? [] : [message.rows[row], message.rows.at(fromBottom)];
    const posted = who.sees(channel).filter((each) => !before.includes(each));
    const harmful = [...redrawn, ...posted.map((each) => each.rows.at(fromBottom))]
      .flatMap((each) => reachable(rows[row], label, each))
      .filter((each) => each.label && !each.disabled && each.label !== label)
      .filter((each) => !HARMLESS.includes(each.custom_id.split(':')[0]) && !allowed.includes(each.label));
    expect(
      harmful.map((each) => each.label),
      `under ${label}`,
    ).toEqual([]);
    return answer.message as Message;
  };
}

async function walking<Harbor extends Parameters<typeof walker>[0]>(opening: Promise<Harbor>) {
  const harbor = await opening;
  return { ...harbor, step: walker(harbor) };
}

describe('what appears under the finger is harmless', () => {
  it.each(['harbor', 'arsenal'])('from More to resigning, in %s', async (mode) => {
    const { ann, bob, cat, run, battle, board, step } = await walking(openHarbor());
    await battle({ options: { mode }, fleet: 'random' });
    await step(cat, 'Play', await step(cat, 'More'));
    await step(ann, 'More', await step(ann, 'My fleet', board(), ON_OWN_BOARD));
    await step(ann, 'DM me', await step(ann, 'More'));
    await step(ann, 'Text boards', await step(ann, 'More'));
    await run(bob, 'preferences', { dm: true });
    await step(bob, 'Resign', await step(bob, 'Resign', await step(bob, 'More')));
  });

  it('from Play to each game', async () => {
    const { ann, bob, cat, run, step } = await walking(openHarbor());
    const panel = async (who: User, where?) =>
      step(who, 'Play', (await run(who, 'resign', {}, where)).message);
    const own = await step(ann, 'Computer', await panel(ann, ann.dm));
    await step(ann, 'Quick start', own);
    const panels = [await panel(bob), await panel(cat), await panel(cat), await panel(cat), await panel(cat)];
    await step(bob, 'Find opponent', panels[0]);
    for (const [nth, label] of ['Find opponent', 'Computer', 'Raid', 'Daily'].entries())
      await step(cat, label, panels[nth + 1]);
  });

  it('on the cards and while placing', async () => {
    const { ann, bob, run, step } = await walking(openHarbor());
    const { message: card } = await run(ann, 'challenge', { opponent: bob });
    const panel = await step(ann, 'Place my fleet', card);
    await step(bob, 'Accept', card);
    await step(bob, 'More', card);
    await step(bob, 'Place my fleet', card);
    for (const label of [panel.rows[1].components[0].label, 'A', 'A1', 'Rotate', 'Back', 'Shuffle'])
      await step(ann, label, panel);
    await step(ann, 'Ready', panel);
    // Undo takes a shuffle back.
    await step(ann, 'Unready', panel, ['Shuffle']);
    await step(bob, 'Quick start', card);
    await step(ann, 'Ready', panel);
  });

  it('on the winning shot and on Rematch', async () => {
    const { ann, bob, cat, run, battle, trade, press, board, step } = await walking(openHarbor());
    await battle();
    await trade(HITS.length - 1);
    const { message: own } = await run(bob, 'board');
    await press(ann, HITS.at(-1)[0]);
    await step(ann, HITS.at(-1));
    const result = board();
    await step(cat, 'Challenge the winner', await step(cat, 'Rematch', result));
    await step(ann, 'Rematch', result);
    const refusal = await step(ann, 'Rematch', result);
    expect(refusal.labels).toEqual(['Leave #3', 'Cancel']);
    await step(bob, 'Rematch', own);
  });

  it('on Rematch against the computer', async () => {
    const { ann, run, resign, board, step } = await walking(openHarbor());
    await run(ann, 'challenge', { level: 'cadet' });
    await step(ann, 'Quick start', board(), ON_OWN_BOARD);
    await resign(ann);
    const result = board();
    await step(ann, 'Rematch', result);
    await step(ann, 'Leave #2', await step(ann, 'Rematch', result));
  });

  it('in a list of matches to leave', async () => {
    const { ann, guild, run, step } = await walking(openHarbor());
    const challenge = (name) => run(ann, 'challenge', { opponent: guild.addMember(name) });
    for (const name of ['Dee', 'Eve', 'Fay']) await challenge(name);
    for (const { message: list } of [await challenge('Gus'), await run(ann, 'resign')])
      for (const label of list.labels) await step(ann, label, list);
  });

  it.each(['classic', 'arsenal'])('on giving up a hunt in %s', async (mode) => {
    const { ann, run, step } = await walking(openHarbor());
    const { message: hunt } = await run(ann, 'solo', { mode });
    await step(ann, 'Give up', await step(ann, 'Give up', hunt));
  });

  it('on sharing the daily hunt, and on its Play', async () => {
    const { ann, bob, cat, run, finish, board, step } = await walking(hunting());
    const win = async (who: User) => {
      await run(who, 'daily');
      return (await finish(who)).message;
    };
    await win(bob);
    await step(ann, 'Share', await win(ann));
    for (const who of [bob, cat]) await step(who, 'Play', board());
  });

  it('in a raid', async () => {
    const { ann, bob, raid, shown, step } = await walking(openRaid());
    await step(bob, 'Fire', await step(bob, 'Our fleet', raid));
    await step(bob, 'More', await step(bob, 'Fire', raid));
    const more = await step(ann, 'More', await step(ann, 'Fire', raid));
    await step(ann, 'End raid', await step(ann, 'End raid', more));
    await shown();
    await step(ann, 'Raid again');
  });

  it('on a tournament’s card', async () => {
    const { host, people, card, guild, step } = await walking(gameNight(4));
    await step(people[3], 'Leave', card);
    await step(guild.addMember('Fay'), 'Join', card);
    await step(host, 'Start', card);
    await step(people[0], 'Leave', card);
  });

  it('on editing a weekly tournament, and on starting it early', async () => {
    const { guild, run, step } = await walking(openHarbor());
    const owner = guild.addMember('Owner', { permissions: 'ManageGuild' });
    const { message: card } = await run(owner, 'tournament create', {
      format: 'arena',
      time: '8pm',
      weekly: true,
    });
    const { message: question } = await run(owner, 'tournament edit', { time: '9:30' });
    await step(owner, question.labels[1], question);
    await step(owner, 'All weeks', owner.sees(card.channel).at(-1));
    await step(owner, 'Start now', await step(owner, 'Start', card));
  });

  it('on calling off a weekly tournament, and on ending a match', async () => {
    const { guild, run, battle, step } = await walking(openHarbor());
    const owner = guild.addMember('Owner', { permissions: 'ManageGuild' });
    await run(owner, 'tournament create', { day: 'friday', time: '8pm', weekly: true });
    const { message: question } = await run(owner, 'tournament cancel');
    await step(owner, 'All weeks', await step(owner, 'Call off', question));
    await battle();
    await step(owner, 'End match', (await run(owner, 'admin end')).message);
  });
});

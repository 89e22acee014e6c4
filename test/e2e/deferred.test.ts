import { InteractionResponseType as Response } from 'discord.js';
import { describe, expect, it } from 'vitest';
import { FLEET, HITS, MISSES, openHarbor } from '../support/harbor.js';

/** A bot whose database answers only after it has acknowledged every interaction, so it must defer each. */
async function slowHarbor() {
  let acknowledged = async () => {};
  const wrap = (database) => ({
    ...database,
    run: (...args) => acknowledged().then(() => database.run(...args)),
    transaction: (...args) => acknowledged().then(() => database.transaction(...args)),
  });
  const harbor = await openHarbor({ wrap, userInstall: true, limits: { deferAfter: 0 } });
  const { discord } = harbor;
  acknowledged = async () => {
    await discord.until(() => [...discord.interactions.values()].every((each) => each.acknowledged));
  };
  return harbor;
}

const PLACES = {
  'a server': ({ channel }) => channel,
  'a group chat': ({ discord, ann, bob, cat }) => {
    for (const who of [ann, bob]) who.installApp();
    return discord.addGroup(ann, bob, cat);
  },
};

describe.each(Object.keys(PLACES))('with every answer deferred, in %s', (place) => {
  it.each(['tapped', 'typed'])('a %s match is played to its end', async (manner) => {
    const harbor = await slowHarbor();
    const { discord, ann, bob, run, press, tap, fire, board, posted } = harbor;
    const where = PLACES[place](harbor);
    const withButton = (who, label) => who.sees(where).findLast(({ labels }) => labels.includes(label));
    const everPublic = [];
    discord.onMessage((message) => message.ephemeral || everPublic.push(message.text, ...message.labels));

    await run(ann, 'challenge', { opponent: bob, mode: 'harbor' }, where);
    await press(bob, 'Accept', board(where));
    for (const who of [ann, bob]) {
      await run(who, 'place', { ships: FLEET, ready: manner === 'typed' }, where);
      if (manner === 'typed') continue;
      await press(who, 'Place my fleet', board(where));
      await press(who, 'Ready', withButton(who, 'Ready'));
    }
    const start = withButton(bob, 'Start battle');
    if (start) await press(bob, 'Start battle', start);

    const shoot = async (who, cell) => {
      await (manner === 'tapped' ? tap(who, cell, board(where)) : fire(who, cell, where));
      expect(board(where).text).toContain(`**${cell}**`);
      expect(board(where).files).toHaveLength(1);
    };
    for (const [turn, cell] of HITS.entries()) {
      await shoot(ann, cell);
      if (turn === HITS.length - 1) break;
      await shoot(bob, MISSES[turn]);
      expect((await press(ann, 'My fleet', board(where))).message.ephemeral).toBe(true);
    }

    expect(board(where).text).toMatch(/Ann.*wins!/);
    expect(posted(where).filter(({ labels }) => labels.includes('My fleet'))).toEqual([]);
    expect(where.messages.filter(({ loading }) => loading)).toEqual([]);
    expect(everPublic.join('\n')).not.toMatch(/Shuffle|Your fleet/);
    expect(posted(where).flatMap(({ exposedArguments }) => exposedArguments.ships ?? [])).toEqual([]);
    const callbacks = discord.calls.filter(({ route }) => route === 'callback').map(({ body }) => body.type);
    expect(new Set(callbacks)).toEqual(
      new Set([Response.DeferredChannelMessageWithSource, Response.DeferredMessageUpdate]),
    );
    expect(discord.calls.filter(({ status }) => status >= 400)).toEqual([]);
  });
});

import { describe, expect, it } from 'vitest';
import type { Channel, User } from '../../sandbox/stand-in.js';
import { DAY, FLEET, HOUR, MINUTE, openHarbor } from '../support/harbor.js';
import { VENUES, visit } from './venues.js';

const SERVER_BUTTONS = {
  'a server with only the commands': ['Daily'],
  'a private thread without the bot': ['Daily', 'Notify me'],
};

async function atTheDoor(options = {}) {
  const harbor = await openHarbor(options);
  const { run, press, channel, database, settle } = harbor;
  const panel = async (who: User, where = channel) => (await run(who, 'play', {}, where)).message;
  const use = async (who: User, label: string, where: Channel = channel) => {
    const message = await panel(who, where);
    await press(who, label, message);
    return message;
  };
  return {
    ...harbor,
    panel,
    use,
    find: (who: User, where = channel) => use(who, 'Find opponent', where),
    selected: async (who: User) => (await panel(who)).menus[0].options.find((it) => it.default)?.label,
    async pick(who: User, person: User) {
      const answer = await who.pick(await panel(who), person);
      await settle();
      return answer;
    },
    phases: async () =>
      (await database.run((db) => db.match.findMany({ orderBy: { number: 'asc' } }))).map((it) => it.phase),
  };
}

describe('the panel', () => {
  it('is private, and says a line about each mode', async () => {
    const { ann, panel } = await atTheDoor();
    const shown = await panel(ann);
    expect(shown.ephemeral).toBe(true);
    expect(shown.labels).toEqual(['Find opponent', 'Computer', 'Raid', 'Daily', 'Notify me']);
    expect(new Set(shown.menus[0].options.map(({ description }) => description)).size).toBe(6);
  });

  it('selects Arsenal, then the owner’s mode, then the member’s last choice', async () => {
    const { ann, bob, panel, selected, configure, restart, press, latest } = await atTheDoor();
    await configure({ reports: 'single' });
    expect(await selected(ann)).toBe('Arsenal');
    await configure({ mode: 'harbor' });
    expect(await selected(ann)).toBe('Harbor');

    const shown = await panel(ann);
    await ann.select(shown, ['Salvo']);
    await restart();
    expect([await selected(ann), await selected(bob)]).toEqual(['Salvo', 'Harbor']);
    await press(ann, 'Find opponent', shown);
    expect(latest().text).toContain('Salvo');
  });

  it('offers only the computer in the bot’s DM', async () => {
    const { ann, panel, press } = await atTheDoor();
    const shown = await panel(ann, ann.dm);
    expect([shown.labels, shown.rows.length]).toEqual([['Computer'], 2]);
    await press(ann, 'Computer', shown);
    expect(shown.labels).toContain('Quick start');
  });

  it('points to the home channel, and offers no match away from it', async () => {
    const { ann, guild, panel, configure } = await atTheDoor();
    const home = guild.addChannel('games');
    await configure({ channel: home });
    const shown = await panel(ann);
    expect(shown.text).toContain(`<#${home.id}>`);
    expect([shown.labels, shown.menus]).toEqual([['Daily', 'Notify me'], []]);
  });

  it('opens the daily hunt', async () => {
    const { ann, channel, use } = await atTheDoor();
    await use(ann, 'Daily');
    expect(ann.sees(channel).at(-1).text).toMatch(/daily/i);
    expect(ann.sees(channel).at(-1).labels).toContain('A');
  });

  it.each(Object.keys(VENUES))('pairs two people in %s, and offers only what works there', async (venue) => {
    const { ann, bob, run, press, board, posted } = visit(await openHarbor({ userInstall: true }), venue);
    bob.installApp();
    for (const who of [ann, bob]) {
      const { message } = await run(who, 'play');
      expect(message.labels).toEqual(['Find opponent', 'Computer', 'Raid', ...(SERVER_BUTTONS[venue] ?? [])]);
      await press(who, 'Find opponent', message);
    }
    expect(board().labels).toContain('Quick start');
    expect(posted().filter(({ labels }) => labels.includes('Accept'))).toEqual([]);
  });
});

describe('the person picker', () => {
  it('posts a challenge as a plain channel message', async () => {
    const { ann, bob, pick, posted } = await atTheDoor();
    await pick(ann, bob);
    const [card] = posted();
    expect([posted().length, card.pinged, card.repliesTo]).toEqual([1, [bob], undefined]);
    expect(card.text).toContain('Arsenal');
  });

  it('refuses oneself, another bot, and someone who cannot see the channel', async () => {
    const { ann, bob, guild, channel, pick, posted } = await atTheDoor();
    channel.deny(bob, 'ViewChannel');
    expect((await pick(ann, ann)).text).toContain('yourself');
    expect((await pick(ann, guild.addMember('Robot', { bot: true }))).text).toContain('Other bots');
    expect((await pick(ann, bob)).text).toContain('cannot see');
    expect(posted()).toEqual([]);
  });
});

describe('Computer', () => {
  it('reaches a first shot with Quick start, a column and a cell', async () => {
    const { ann, use, press, tap } = await atTheDoor();
    const own = await use(ann, 'Computer');
    await press(ann, 'Quick start', own);
    await tap(ann, 'C3', own);
    expect(own.text).toMatch(/Ann.*C3/);
  });

  it('plays one level above the best that the member has beaten', async () => {
    const { ann, use, run, fire, press, database } = await atTheDoor();
    // The fleet fills the grid and a hit fires again, so the first to fire wins.
    const beat = async (level: string) => {
      await run(ann, 'challenge', { level, size: 2, fleet: '2 2', mode: 'arsenal' });
      await run(ann, 'place', { ships: 'random', ready: true });
      for (const cell of ['A1', 'A2', 'B1', 'B2']) await fire(ann, cell);
    };
    const offered = async () => {
      const { text } = await use(ann, 'Computer');
      await run(ann, 'place', { ships: FLEET, ready: true });
      // Ann fires no shot, since the admiral could sink her whole fleet in its reply.
      const { message: question } = await run(ann, 'resign');
      await press(ann, question.labels.at(-1), question);
      return text;
    };
    expect(await offered()).toMatch(/cadet/i);
    expect(await offered()).toMatch(/cadet/i);
    await beat('cadet');
    expect(await offered()).toMatch(/captain/i);
    await beat('admiral');
    expect(await offered()).toMatch(/admiral/i);
    expect(await database.run((db) => db.result.count({ where: { won: true } }))).toBe(2);
  });
});

describe('Find opponent', () => {
  it('posts a plain challenge, leads back to it, and pairs the next member', async () => {
    const { ann, bob, find, posted, phases, press, pass, channel } = await atTheDoor();
    await find(ann);
    const [card] = posted();
    expect(card.repliesTo).toBeUndefined();
    expect((await find(ann)).text).toMatch(new RegExp(`still waiting.*${card.id}`));
    const found = await find(bob);
    expect(found.text).toContain(card.id);
    expect(await phases()).toEqual(['placement']);
    await pass(MINUTE);
    expect(posted().at(-1).pinged).toEqual([ann]);
    await press(bob, 'Quick start', found);
    expect(bob.sees(channel).findLast(({ ephemeral }) => ephemeral).files).toHaveLength(1);
  });

  it('accepts the newest challenge of someone else, in any channel', async () => {
    const { ann, bob, cat, guild, run, find, phases } = await atTheDoor();
    await run(ann, 'challenge', { mode: 'arsenal' });
    const { message: card } = await run(bob, 'challenge', { mode: 'arsenal' }, guild.addChannel('other'));
    await run(cat, 'challenge', { mode: 'arsenal' });
    expect((await find(cat)).text).toContain(card.id);
    expect(await phases()).toEqual(['challenge', 'placement', 'challenge']);
    expect(card.labels).toContain('Quick start');
  });

  it.each(['blitz', 'daily'])('accepts a challenge at %s pace, and says so', async (pace) => {
    const { ann, bob, run, find, phases } = await atTheDoor();
    await run(ann, 'challenge', { mode: 'arsenal', pace });
    expect((await find(bob)).text).toMatch(new RegExp(`${pace}: `, 'i'));
    expect(await phases()).toEqual(['placement']);
  });

  it('passes over named opponents and hidden channels, on the panel too', async () => {
    const { ann, bob, cat, guild, channel, run, panel, find, phases } = await atTheDoor();
    const hidden = guild.addChannel('staff');
    hidden.deny(cat, 'ViewChannel');
    await run(bob, 'challenge', { mode: 'arsenal', opponent: ann });
    await run(bob, 'challenge', { mode: 'arsenal' }, hidden);
    await run(bob, 'challenge', { mode: 'harbor' }, channel.addPrivateThread('Den', [bob]));
    expect((await panel(cat)).text).not.toContain('waiting');
    await find(cat);
    expect(await phases()).toEqual(Array(4).fill('challenge'));
  });

  it('says on the panel that someone else is waiting, in the selected mode first', async () => {
    const { ann, bob, cat, run, panel, find } = await atTheDoor();
    await find(ann);
    expect((await panel(ann)).text).not.toContain('waiting');
    await run(bob, 'challenge', { mode: 'salvo' });
    expect((await panel(cat)).text).toContain('Ann is waiting for an opponent in **Arsenal**');
    expect((await panel(ann)).text).toContain('Bob is waiting for an opponent in **Salvo**');
  });

  it.each([{ mode: 'salvo' }, { mode: 'arsenal', size: 9 }])(
    'offers a challenge on other terms, %o, before posting a second one',
    async (terms) => {
      const { ann, bob, cat, run, find, press, phases } = await atTheDoor();
      await run(ann, 'challenge', terms);
      const [toBob, toCat] = [await find(bob), await find(cat)];
      expect([toBob.labels, await phases()]).toEqual([['Accept', 'Post my own'], ['challenge']]);
      expect(toBob.text).toMatch(/Ann is waiting.*(10×10|9×9)/s);
      await press(bob, 'Post my own', toBob);
      expect(await phases()).toEqual(['challenge', 'challenge']);
      await press(cat, 'Accept', toCat);
      expect(await phases()).toEqual(['placement', 'challenge']);
      expect(toCat.labels).toContain('Shuffle');
    },
  );

  it('prefers the selected mode to a newer challenge in another', async () => {
    const { ann, bob, cat, run, find, phases } = await atTheDoor();
    await find(ann);
    await run(bob, 'challenge', { mode: 'salvo' });
    await find(cat);
    expect(await phases()).toEqual(['placement', 'challenge']);
  });

  it.each([2, 6])('pairs all of %i members who press together', async (count) => {
    const { guild, panel, settle, phases, posted } = await atTheDoor();
    const members = Array.from({ length: count }, (_, nth) => guild.addMember(`Sailor${nth}`));
    const panels = await Promise.all(members.map((who) => panel(who)));
    await Promise.all(members.map((who, nth) => who.press(panels[nth], 'Find opponent')));
    await settle();
    expect(await phases()).toEqual(Array(count / 2).fill('placement'));
    expect(posted().filter(({ labels }) => labels.includes('Quick start'))).toHaveLength(count / 2);
  });

  it('posts one challenge for a double tap', async () => {
    const { ann, panel, settle, phases } = await atTheDoor();
    const held = (await panel(ann)).copy();
    await Promise.all([ann.press(held, 'Find opponent'), ann.press(held, 'Find opponent')]);
    await settle();
    expect(await phases()).toEqual(['challenge']);
  });
});

describe('Notify me', () => {
  async function withSubscribers() {
    const door = await atTheDoor();
    const { ann, bob, cat, channel, use, find, posted, run, press, pass } = door;
    for (const who of [ann, bob, cat]) await use(who, 'Notify me');
    /** Who is mentioned when Ann has looked for an opponent for a minute. She then withdraws. */
    const mentioned = async (where = channel) => {
      const before = posted(where).length;
      await find(ann, where);
      await pass(MINUTE);
      const pinged = posted(where)
        .slice(before)
        .flatMap((message) => message.pinged);
      const { message: question } = await run(ann, 'resign', {}, where);
      if (question.ephemeral && question.labels.length > 0)
        await press(ann, question.labels.at(-1), question);
      return pinged;
    };
    return { ...door, mentioned };
  }

  it('mentions the others, and nobody twice in 3 hours, even if they opt in afresh', async () => {
    const { bob, cat, use, pass, mentioned } = await withSubscribers();
    expect(await mentioned()).toEqual([bob, cat]);
    await use(bob, 'Notify me');
    await use(bob, 'Notify me');
    await pass(3 * HOUR - 2 * MINUTE);
    expect(await mentioned()).toEqual([]);
    expect(await mentioned()).toEqual([bob, cat]);
  });

  it('calls nobody, and uses up nobody’s 3 hours, for a challenge that lasts under a minute', async () => {
    const { ann, bob, cat, find, press, pass, posted, mentioned } = await withSubscribers();
    await find(ann);
    await pass(MINUTE - 1);
    expect(posted()).toHaveLength(1);
    await press(ann, 'Withdraw');
    await pass(MINUTE);
    expect(posted()).toEqual([]);
    expect(await mentioned()).toEqual([bob, cat]);
  });

  it.each(['taken', 'withdrawn', 'expired'])(
    'calls once, even across restarts, and deletes the call when the challenge is %s',
    async (fate) => {
      const { ann, bob, cat, find, press, pass, posted, restart } = await withSubscribers();
      await find(ann);
      await restart();
      await pass(MINUTE);
      await restart();
      await pass(MINUTE);
      const [card, call, ...others] = posted();
      expect([call.pinged, others]).toEqual([[bob, cat], []]);
      expect(call.text).toContain(card.id);
      if (fate === 'expired') for (const _ of ['afresh after the restart', 'out']) await pass(3 * DAY);
      else await (fate === 'taken' ? find(bob) : press(ann, 'Withdraw', card));
      expect(call.deleted).toBe(true);
      expect(posted().length).toBe(fate === 'taken' ? 2 : 0);
    },
  );

  it('mentions 20 at most, least recently mentioned first', async () => {
    const { guild, use, pass, mentioned } = await withSubscribers();
    const crowd = Array.from({ length: 21 }, (_, nth) => guild.addMember(`Fan${nth}`));
    for (const who of crowd) await use(who, 'Notify me');
    const first = await mentioned();
    await pass(3 * HOUR);
    const second = await mentioned();
    expect([first.length, second.length]).toEqual([20, 20]);
    expect(second).toEqual(expect.arrayContaining(crowd.filter((who) => !first.includes(who))));
  });

  it('ends at a second press, and skips anyone with pings off', async () => {
    const { bob, cat, use, panel, run, mentioned } = await withSubscribers();
    expect((await panel(bob)).text).toContain('I will mention you');
    expect((await use(bob, 'Notify me')).text).not.toContain('I will mention you');
    await run(cat, 'preferences', { pings: false });
    expect(await mentioned()).toEqual([]);
  });

  it('is silent for /challenge, in a private thread and in another server', async () => {
    const { discord, ann, bob, cat, channel, run, press, pass, latest, mentioned } = await withSubscribers();
    await run(bob, 'challenge');
    await pass(MINUTE);
    expect(latest().pinged).toEqual([]);
    await press(bob, 'Withdraw');
    expect(await mentioned(channel.addPrivateThread('Den', [ann, discord.bot]))).toEqual([]);
    const elsewhere = discord.addGuild('Elsewhere');
    for (const who of [ann, bob, cat]) elsewhere.addMember(who);
    expect(await mentioned(elsewhere.addChannel())).toEqual([]);
    expect(await mentioned()).toEqual([bob, cat]);
  });

  it('goes with the server’s data, and takes the members’ names with it', async () => {
    const { guild, heard, pass, database } = await withSubscribers();
    guild.removeBot();
    await heard();
    await pass(30 * DAY);
    expect(
      await database.run(async (db) => [await db.subscription.count(), await db.captain.count()]),
    ).toEqual([0, 0]);
  });

  it('is cleared by /forget, with the remembered mode', async () => {
    const { bob, cat, run, press, panel, selected, database, mentioned } = await withSubscribers();
    await bob.select(await panel(bob), ['Salvo']);
    const { message: question } = await run(bob, 'forget');
    await press(bob, question.labels.at(-1), question);
    expect(await database.run((db) => db.subscription.count({ where: { captainId: bob.id } }))).toBe(0);
    expect([await selected(bob), await mentioned()]).toEqual(['Arsenal', [cat]]);
  });
});

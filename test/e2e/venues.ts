import { seaport } from '../support/harbor.js';

function serverWith(bot) {
  return ({ discord, ann, bob, cat }) => {
    const guild = discord.addGuild('Elsewhere', { bot });
    for (const who of [ann, bob, cat]) guild.addMember(who);
    return guild.addChannel();
  };
}

/** Every kind of place where the bot can only answer. */
export const VENUES = {
  'a friend’s DM': ({ ann, bob }) => ann.dmWith(bob),
  'a group DM': ({ discord, ann, bob, cat }) => discord.addGroup(ann, bob, cat),
  'a server without the bot': serverWith(false),
  'a server with only the commands': serverWith('commands'),
  'a private thread without the bot': ({ channel, ann, bob, cat }) =>
    channel.addPrivateThread('Den', [ann, bob, cat]),
};

/** New people in a new place of that kind, with the usual ways to play aimed at it. Only Ann has the app. */
export function visit({ discord, settle }, venue: keyof typeof VENUES) {
  const port = seaport(discord, settle);
  port.ann.installApp();
  const where = VENUES[venue](port);
  const board = () => port.board(where);
  return {
    ...port,
    where,
    board,
    posted: () => port.posted(where),
    latest: () => port.latest(where),
    run: (who, name, options = {}, channel = where) => port.run(who, name, options, channel),
    fire: (who, cell, channel = where) => port.fire(who, cell, channel),
    press: (who, label, message = board()) => port.press(who, label, message),
    tap: (who, cell, message = board()) => port.tap(who, cell, message),
    accepted: (options = {}) => port.accepted({ where, options: { pace: 'daily', ...options } }),
    /** The answer to More, which follows the board's own update if that was behind. */
    async more(who) {
      await port.press(who, 'More', board());
      return who.sees(where).findLast(({ ephemeral }) => ephemeral);
    },
    /** Places a fleet through the panel's form, which takes no command. */
    async place(who, ships: string) {
      const { message: panel } = await port.press(who, 'Place my fleet', board());
      await who.submit((await who.press(panel, 'Type a ship')).modal, [ships]);
      await settle();
      await port.press(who, 'Ready', panel);
      return panel;
    },
    botCalls: () => discord.calls.filter(({ global, path }) => global && path.includes(where.id)),
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, Channel, Message, User } from '../../sandbox/stand-in.js';
import { seededRandom } from '../../src/game/random.js';
import { besideBystander } from './bystander.js';
import { shown } from './duel.js';
import { type Measure, type Row, scaled } from './figures.js';
import { Rig } from './rig.js';

// What some people's heavy use costs a bystander, who is playing in another server.

const PEST = { games: 50, fewestGames: 10, asked: 100, everyMs: 20, forMs: 15_000, targetMs: 5 };
const CAPTAINS = 64;
/** The bystander is timed for at least this long after a tournament starts. */
const START_MS = 5000;
const SELF_PLAYING = { mode: 'split', size: 26, strategy: 'random', level: 'cadet' };
/** With a few more ships, this takes the longest search that the bot allows. */
const CROWDED = { size: 22, touching: false, fleet: '18 21 20 9 21 12 18 21 15 13 17 9 13 12' };

/** The answer must show `proof`, or something easier was timed. */
async function cpuOf(
  rig: Rig,
  name: string,
  ask: () => Promise<Answer>,
  proof: (answer: Answer) => boolean,
): Promise<Row> {
  const round = async (): Promise<number> => {
    const before = await rig.usage();
    for (let nth = 0; nth < PEST.asked; nth++) {
      const answer = await ask();
      if (!proof(answer)) throw new Error(`${name} was answered with: ${answer.text}`);
    }
    return ((await rig.usage()).cpuMs - before.cpuMs) / PEST.asked;
  };
  // The first round is for the compiler.
  const ms = await round().then(round);
  return {
    measure: `CPU for ${name}`,
    result: `${ms.toFixed(1)} ms`,
    target: { text: `${PEST.targetMs} ms`, met: ms < PEST.targetMs },
  };
}

async function selfPlay(member: User, channel: Channel): Promise<void> {
  const { message } = await member.command(channel, 'challenge', SELF_PLAYING);
  // Past the bot's limits, the answer is a refusal.
  if (message?.labels.includes('Quick start')) await member.press(message, 'Quick start');
}

/** A knockout that has all its entrants and has not started. */
async function fullKnockout({ guild }: Rig): Promise<{ organiser: User; card: Message }> {
  const organiser = guild.addMember('Organiser');
  const card = shown(await organiser.command(guild.addChannel(), 'tournament create'));
  for (let nth = 0; nth < CAPTAINS; nth++) await guild.addMember(`Entrant${nth}`).press(card, 'Join');
  return { organiser, card };
}

export const pest: Measure = ({ bot, scale }) =>
  Rig.run(bot, async (rig) => {
    const [member, channel] = [rig.guild.addMember('Pest'), rig.guild.addChannel()];
    const results = (): Message[] => channel.messages.filter(({ labels }) => labels.includes('Replay'));
    for (let game = 0; game < scaled(PEST.games, scale, PEST.fewestGames); game++) {
      await selfPlay(member, channel);
      await rig.discord.until(() => results().length > game);
    }
    const keystroke = (): Promise<Answer> => member.autocomplete(channel, 'replay', { match: '' });
    const command = (name: string) => (): Promise<Answer> => member.command(channel, name);
    const rows = [
      await cpuOf(rig, 'a /replay keystroke', keystroke, ({ choices = [] }) => choices.length > 0),
      await cpuOf(rig, '/stats', command('stats'), ({ text }) => text.includes(member.name)),
      await cpuOf(rig, '/matches', command('matches'), ({ text }) => /match/i.test(text)),
    ];

    const { organiser, card } = await fullKnockout(rig);
    await organiser.press(card, 'Start');
    await rig.discord.idle(2000);

    const [random, played] = [seededRandom(1), results()];
    // The results take turns, since the bot does no work for a button that was pressed a moment ago.
    const press = (label: string): (() => Promise<unknown>) => {
      let count = 0;
      return async () => {
        const result = played[count++ % played.length];
        return result?.labels.includes(label) && member.press(result, label);
      };
    };
    // The fleets differ, so that the bot cannot remember the answer.
    const crowd =
      (name: string, options = {}) =>
      (): Promise<Answer> => {
        const more = Array.from({ length: 3 }, () => 1 + random(11));
        return member.command(channel, name, {
          ...CROWDED,
          ...options,
          fleet: [CROWDED.fleet, ...more].join(' '),
        });
      };
    const deeds = [
      crowd('solo'),
      crowd('challenge', { mode: 'harbor', pace: 'live' }),
      keystroke,
      ...['stats', 'matches', 'leaderboard', 'tournament show'].map(command),
      ...['Replay', 'Review'].map(press),
      () => selfPlay(member, channel),
    ];
    const pester = async (): Promise<void> => {
      const done: unknown[] = [];
      const timer = setInterval(() => done.push(deeds[done.length % deeds.length]?.()), PEST.everyMs);
      await sleep(PEST.forMs * Math.min(scale, 1));
      clearInterval(timer);
      await Promise.all(done);
    };
    return [
      ...rows,
      await besideBystander(rig, "A bystander's wait while one member does their worst", pester),
    ];
  });

export const tournament: Measure = ({ bot }) =>
  Rig.run(bot, async (rig) => {
    const { discord, guild } = rig;
    const { organiser, card } = await fullKnockout(rig);

    const cards = new Set<Message>();
    discord.onMessage((message) => {
      if (message.channel.guild === guild && message.labels.includes('Quick start')) cards.add(message);
    });
    const start = async (): Promise<void> => {
      await organiser.press(card, 'Start');
      await Promise.all([discord.until(() => cards.size >= CAPTAINS / 2, 60_000), sleep(START_MS)]);
    };
    return [
      await besideBystander(rig, `A bystander's wait while ${CAPTAINS} captains start a tournament`, start),
    ];
  });

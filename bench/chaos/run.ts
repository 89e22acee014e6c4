import { setTimeout as sleep } from 'node:timers/promises';
import { type Channel, StandIn } from '../../sandbox/stand-in.js';
import { seededRandom } from '../../src/game/random.js';
import { FORMAT_NAMES } from '../../src/game/tournament/formats.js';
import { recordCauses } from './causes.js';
import { untrueMessages } from './checks/drawings.js';
import { type Evidence, type LastLook, LONE_KINDS, type RaidStory } from './evidence.js';
import type { Stage } from './hands.js';
import { Hosts } from './hosts.js';
import { lookAtEverything } from './last-looks.js';
import { Pace } from './pace.js';
import { Players, turnsOf } from './players.js';
import { Port } from './port.js';
import { Saboteur } from './saboteur.js';
import { cutArenaShort, readDatabase, readRaids } from './stored.js';
import type { Peek } from './targets.js';
import { Witness } from './witness.js';

/** How far through the run the raids and lone games should end, so that they meet most disasters without prolonging it. */
const RAIDS_END = 0.8;
/** The bot makes a write again 10 seconds after one that got no answer, so it is surely quiet only after longer. */
const SURELY_QUIET = 12_000;
/** The shortest delay of a call, as a share of the longest. */
const LEAST_DELAY = 1 / 16;

export interface Options {
  readonly seed: number;
  readonly matches: number;
  /** Of each format. */
  readonly tournaments: number;
  /** In a server, and as many again in a group chat. */
  readonly raids: number;
  /** Of each kind: against the computer, a solo hunt and a daily hunt. */
  readonly lone: number;
  /** With none, there is no other fault either. */
  readonly kills: number;
  /** The longest that any call is delayed, in milliseconds. */
  readonly delay: number;
  readonly postgres: boolean;
  /** Adds the pauses and the long silences that put the wait for a report to the test. */
  readonly timed: boolean;
  /** Gives some matches a clock of a minute, and has some captains walk away. */
  readonly clocks: boolean;
  /** Ends the run early, and tidily. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (share: number) => void;
}

/** Plays the matches against the built bot, and answers with all that was seen and stored. */
export async function runChaos(options: Options): Promise<Evidence> {
  const { seed, matches, tournaments, kills, delay, postgres, timed, clocks, signal, onProgress } = options;
  const random = seededRandom(seed);
  const ownRandom = (): typeof random => seededRandom(random(2 ** 31));
  const faults: Record<string, number> = {};
  const pace = new Pace();
  signal?.addEventListener('abort', () => pace.end());
  const stage: Stage = {
    pace,
    strikes(kind, percent, draw): boolean {
      if (kills === 0 || draw(100) >= percent) return false;
      faults[kind] = (faults[kind] ?? 0) + 1;
      return true;
    },
  };

  const discord = await StandIn.start({ shards: postgres ? 2 : 1, patienceMs: 5000 });
  const hosts = new Hosts(discord, postgres);
  try {
    const port = new Port(discord, stage, random, clocks);
    const duels = Array.from({ length: matches }, (_, nth) => port.duel(nth));
    const cups = Array.from({ length: tournaments }, (_, nth) =>
      FORMAT_NAMES.map((format) => port.cup(nth, format, ownRandom())),
    ).flat();
    const raids = Array.from({ length: options.raids }, (_, nth) =>
      (['server', 'group DM'] as const).map((place) => port.raid(nth, place, ownRandom())),
    ).flat();
    const loneGames = Array.from({ length: options.lone }, (_, nth) =>
      LONE_KINDS.map((kind) => port.loneGame(nth, kind, ownRandom())),
    ).flat();
    const hidden = [...raids, ...loneGames];
    await hosts.start();
    await hosts.query((tables) => recordCauses(tables, postgres));
    await port.prepare();
    const witness = new Witness(discord);
    for (const duel of duels) witness.follow(duel);
    for (const cup of cups) witness.followCup(cup);
    for (const raid of raids) witness.followRaid(raid, raid.crew.channel);
    for (const game of loneGames) witness.followRaid(game, game.table.channel);

    const turns = duels.reduce((sum, { story }) => sum + turnsOf(story.plan), 0);
    pace.on('progress', () => onProgress?.(pace.turnsDone / turns));
    const saboteur = new Saboteur(discord, hosts, stage, ownRandom(), timed);
    const peekAt =
      (story: RaidStory): Peek =>
      async () =>
        (await hosts.query((tables) => readRaids(tables, story)).catch(() => []))[0];
    const callTime = ({ id }: Channel): Promise<void> => hosts.query((tables) => cutArenaShort(tables, id));
    const play = Promise.all([
      ...duels.map((duel) => new Players(duel, stage, ownRandom()).play()),
      ...cups.map((cup, nth) => pace.reach((turns * nth) / (2 * cups.length)).then(() => cup.play(callTime))),
      ...hidden.map((game) => game.play(turns * RAIDS_END, peekAt(game.story))),
    ]);
    // The delays have their own generator, so that a seed gives the same matches with them and without.
    const [lag, least] = [seededRandom(seed + 1), Math.round(delay * LEAST_DELAY)];
    discord.faults.latency = () => least + lag(delay - least + 1);
    await Promise.all([saboteur.run(kills, turns), play.finally(() => pace.end())]);
    signal?.throwIfAborted();
    saboteur.relent();
    await discord.idle(1000);
    const { outages, tokensExpiredAt } = saboteur;
    const look = (): Promise<LastLook[]> => hosts.connect((database) => lookAtEverything(discord, database));
    let lastLooks = await look();
    if (!untrueMessages({ lastLooks, outages, tokensExpiredAt }).next().done) {
      await discord.idle(SURELY_QUIET);
      lastLooks = await look();
    }
    // A press that is only acknowledged is recorded when its player stops waiting for more.
    while (pace.unanswered.size > 0) await sleep(100);

    duels.push(...cups.flatMap((cup) => cup.duels));
    const { violations } = discord;
    if (hosts.bots.some(({ pid }) => pid === undefined)) violations.push('The bot exited by itself.');
    await Promise.all(hosts.bots.map((bot) => bot.kill()));
    for (const { story } of hidden)
      story.stored.push(...(await hosts.query((tables) => readRaids(tables, story))));
    return {
      stories: duels.map(({ story }) => story),
      cups: cups.map(({ story }) => story),
      raids: raids.map(({ story }) => story),
      loneGames: loneGames.map(({ story }) => story),
      outages,
      tokensExpiredAt,
      lastLooks,
      standings: await hosts.query((tables) => readDatabase(tables, duels)),
      violations,
      log: hosts.bots.map(({ output }) => output).join(''),
      faults,
    };
  } finally {
    pace.end();
    await hosts.stop();
    await discord.stop();
  }
}

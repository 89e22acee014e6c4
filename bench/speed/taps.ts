import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel, Message, User } from '../../sandbox/stand-in.js';
import { percentile } from '../numbers.js';
import { ROUND_TRIP } from './distance.js';
import { shown } from './duel.js';
import { type Measure, type Row, scaled } from './figures.js';
import { FLOOR, type Program, Rig } from './rig.js';

// How long a player waits, at a human pace, with TLS and a distance to Discord.

const BETWEEN_MOVES = 15_000;
const ROUNDS = { warmUp: 2, counted: 7 };
const TARGET = { own: ROUND_TRIP + 30, other: 2 * ROUND_TRIP + 30, shareOfFloor: 0.5 };

/** Whether a message, as it has just been posted or edited, shows what the action did. */
type Shows = (message: Message) => boolean;

/** An action that is ready to be taken. */
interface Ready {
  act(): Promise<unknown>;
  readonly own: Shows;
  /** What the other captain waits for. */
  readonly other?: Shows;
}

interface Scene {
  readonly channel: Channel;
  readonly first: User;
  readonly second: User;
}

type Action = (scene: Scene, rig: Rig) => Promise<Ready>;

const offers =
  (label: string): Shows =>
  ({ labels }) =>
    labels.includes(label);
const says =
  (text: string): Shows =>
  (message) =>
    message.text.includes(text);
const privatelyTo =
  (reader: User, shows: Shows): Shows =>
  (message) =>
    message.ephemeral && message.visibleTo(reader) && shows(message);
const SHOT = says('**C3**');

async function challenge({ channel, first, second }: Scene): Promise<Message> {
  return shown(await first.command(channel, 'challenge', { opponent: second }));
}

/** The first captain is ready, and the second has yet to place. */
async function placing(scene: Scene): Promise<Message> {
  const card = await challenge(scene);
  await scene.second.press(card, 'Accept');
  await scene.first.press(card, 'Quick start');
  return card;
}

/** The first captain is to fire, and both have their own boards open. */
async function battle(scene: Scene, { discord }: Rig): Promise<{ board: Message; own: Message }> {
  await scene.second.press(await placing(scene), 'Quick start');
  const find = (ephemeral: boolean) => (): Message | undefined =>
    scene.first
      .sees(scene.channel)
      .findLast((it) => it.ephemeral === ephemeral && it.text.match(/your turn/i));
  return { board: await discord.until(find(false)), own: await discord.until(find(true)) };
}

async function aimedOn(board: Message, { first }: Scene): Promise<Ready> {
  await first.press(board, 'C');
  return { act: () => first.press(board, 'C3'), own: (message) => message === board && SHOT(message) };
}

const ACTIONS: Record<string, Action> = {
  async 'A column tap'(scene, rig) {
    const { board } = await battle(scene, rig);
    return { act: () => scene.first.press(board, 'C'), own: offers('C3') };
  },
  async 'A shot tapped on the public board'(scene, rig) {
    const { board } = await battle(scene, rig);
    return { ...(await aimedOn(board, scene)), other: privatelyTo(scene.second, SHOT) };
  },
  async 'A shot tapped on a private board'(scene, rig) {
    const { own } = await battle(scene, rig);
    return { ...(await aimedOn(own, scene)), other: privatelyTo(scene.second, SHOT) };
  },
  async 'A typed shot'(scene, rig) {
    await battle(scene, rig);
    const act = (): Promise<unknown> => scene.first.command(scene.channel, 'fire', { cell: 'C3' });
    return { act, own: SHOT, other: privatelyTo(scene.second, SHOT) };
  },
  async Accept(scene) {
    const card = await challenge(scene);
    const placing = offers('Quick start');
    return { act: () => scene.second.press(card, 'Accept'), own: placing, other: placing };
  },
  async 'Quick start'(scene) {
    const card = await placing(scene);
    const other = privatelyTo(scene.first, says('Your turn'));
    return {
      act: () => scene.second.press(card, 'Quick start'),
      own: ({ files }) => files.length > 0,
      other,
    };
  },
  async 'A move against the admiral'(scene, { discord }) {
    const { channel, first } = scene;
    await first.press(shown(await first.command(channel, 'challenge', { level: 'admiral' })), 'Quick start');
    return aimedOn(
      await discord.until(() => channel.messages.find((it) => !it.ephemeral && offers('C')(it))),
      scene,
    );
  },
  async 'A daily move'(scene) {
    return aimedOn(shown(await scene.first.command(scene.channel, 'daily')), scene);
  },
  async '/leaderboard'({ channel, first }) {
    return { act: () => first.command(channel, 'leaderboard'), own: says('Leaderboard') };
  },
};

/** The bare bot has one answer for everything, so it is timed on the cheapest: a column tap. */
const floorsTap: Action = async ({ channel, first }) => {
  const board = shown(await first.command(channel, 'fire', { cell: 'A1' }));
  return { act: () => first.press(board, 'C'), own: offers('C3') };
};

/** One action, taken again and again on a bot of its own, so that nothing else keeps its connections open. */
class Timing {
  readonly own: number[] = [];
  readonly other: number[] = [];
  connections = 0;
  #ready: Ready | undefined;
  #readyAt = 0;

  constructor(
    readonly name: string,
    private readonly action: Action,
    private readonly rig: Rig,
  ) {}

  /** Takes the action that was last made ready, and makes the next one ready. */
  async next(isCounted: boolean): Promise<void> {
    const { rig } = this;
    if (isCounted) await sleep(Math.max(0, this.#readyAt + BETWEEN_MOVES - performance.now()));
    if (this.#ready) await this.#take(this.#ready, isCounted);
    const { channel, captains } = rig.addPair();
    this.#ready = await this.action({ channel, first: captains[0], second: captains[1] }, rig);
    await rig.discord.idle(2 * ROUND_TRIP);
    this.#readyAt = performance.now();
  }

  async #take(ready: Ready, isCounted: boolean): Promise<void> {
    const { discord, distance } = this.rig;
    const [start, connections] = [performance.now(), distance?.connections() ?? 0];
    const waits: { own?: number; other?: number } = {};
    const stop = discord.onMessage((message) => {
      for (const who of ['own', 'other'] as const)
        if (ready[who]?.(message)) waits[who] ??= performance.now() - start;
    });
    await ready.act();
    await discord.until(() => waits.own && (waits.other || !ready.other));
    stop();
    if (!isCounted) return;
    for (const who of ['own', 'other'] as const) if (waits[who]) this[who].push(waits[who]);
    this.connections += (distance?.connections() ?? 0) - connections;
  }
}

function withRigs<T>(programs: readonly Program[], work: (rigs: Rig[]) => Promise<T>): Promise<T> {
  const [program, ...rest] = programs;
  if (!program) return work([]);
  return Rig.run({ ...program, isDistant: true }, (rig) => withRigs(rest, (rigs) => work([rig, ...rigs])));
}

function rowsOf({ name, own, other, connections }: Timing, floor: number): Row[] {
  const row = (who: string, waits: number[], limit: number): Row => {
    const [median, worst] = [percentile(waits, 0.5), percentile(waits, 1)];
    return {
      measure: `${name}, for ${who}`,
      result: `${median.toFixed(0)} ms (worst ${worst.toFixed(0)}), ${(median / floor).toFixed(2)} × the floor, ${connections} new connections`,
      target: { text: `${limit.toFixed(0)} ms`, met: median <= limit },
    };
  };
  return [
    row('whoever acts', own, Math.min(TARGET.own, TARGET.shareOfFloor * floor)),
    ...(other.length > 0 ? [row('the other captain', other, TARGET.other)] : []),
  ];
}

export const taps: Measure = ({ bot, scale }) => {
  // Each bot is stopped if the benchmark is, and there are more of them than Node.js expects.
  process.setMaxListeners(0);
  const actions = [['The floor', floorsTap] as const, ...Object.entries(ACTIONS)];
  return withRigs([FLOOR, ...Object.keys(ACTIONS).map(() => bot)], async (rigs) => {
    const timings = actions.flatMap(([name, action], nth) =>
      rigs[nth] ? new Timing(name, action, rigs[nth]) : [],
    );
    for (let round = -ROUNDS.warmUp - 1; round < scaled(ROUNDS.counted, scale); round++) {
      for (const timing of timings) await timing.next(round >= 0);
    }
    const [bare, ...ours] = timings;
    const floor = percentile(bare?.own ?? [], 0.5);
    const floorsRow = {
      measure: 'The floor',
      result: `${floor.toFixed(0)} ms, ${bare?.connections} new connections`,
    };
    return [floorsRow, ...ours.flatMap((timing) => rowsOf(timing, floor))];
  });
};

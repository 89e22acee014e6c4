import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel, Message, User } from '../../sandbox/stand-in.js';
import { type Random, shuffled } from '../../src/game/random.js';
import type { RaidStory, Sighting, StoredRaid } from './evidence.js';
import { Hands, offers, type Stage } from './hands.js';
import { block } from './plan.js';
import { crewShotsIn, raidWinnerIn } from './reading.js';

/** How long a member waits to see something happen before trying again. */
const PATIENCE = 1500;
const MISSES = 3;
const SEA = block(0, 0, 8, 8);

export interface Crew {
  readonly mode: 'harbor' | 'arsenal';
  readonly channel: Channel;
  /** The first one starts the raid, and is the only one who types. */
  readonly members: readonly [User, ...User[]];
  /** Someone who looks on from another channel of the same server. */
  readonly outsider: { readonly user: User; readonly channel: Channel } | null;
}

/** Plays one raid. In each round all members fire at once, and the bot decides whose moves are made. */
export class Raid extends EventEmitter<{ news: [] }> {
  readonly story: RaidStory;
  readonly #hands: Hands;
  /** In the order of their last change. */
  readonly #messages = new Set<Message>();
  readonly #fired = new Set<string>();
  #isOver = false;

  constructor(
    about: Pick<RaidStory, 'name' | 'shard'>,
    readonly crew: Crew,
    private readonly stage: Stage,
    private readonly random: Random,
  ) {
    super();
    const members = crew.members.map(({ id }) => id);
    this.story = { ...about, channelId: crew.channel.id, members, acts: [], sightings: [], stored: [] };
    this.#hands = new Hands(this.story, stage, random);
  }

  see(message: Message, sighting: Sighting): void {
    this.story.sightings.push(sighting);
    this.#messages.delete(message);
    this.#messages.add(message);
    for (const { cell } of crewShotsIn(sighting.text)) this.#fired.add(cell);
    this.#isOver ||= raidWinnerIn(sighting.text) !== null;
    this.emit('news');
  }

  /**
   * Spreads the raid over the run's first `turns` turns. The bot draws both fleets, so the crew learns from
   * `peek` where to fire.
   */
  async play(turns: number, peek: () => Promise<StoredRaid[]>): Promise<void> {
    const { channel, members, mode, outsider } = this.crew;
    const { pace } = this.stage;
    const start = (): Promise<unknown> =>
      this.#hands.command(members[0], channel, 'raid', { mode, level: 'cadet' }, 'challenge');
    await this.#persist(() => this.#board() !== undefined, start);

    const targets = await this.#targets(peek);
    while (!this.#isOver && !pace.over) {
      const open = targets.filter((cell) => !this.#fired.has(cell));
      await pace.reach(turns * (1 - open.length / targets.length));
      const known = this.#fired.size;
      await Promise.all([
        // Two members want the same cell, so that one of them is too late for it.
        ...shuffled(members, this.random).map((member, nth) => this.#fire(member, open[nth % 2] ?? open[0])),
        outsider && this.#hands.command(outsider.user, outsider.channel, 'board', { match: '1' }),
      ]);
      if (await this.#wait(() => this.#isOver || this.#fired.size > known)) pace.moved();
    }

    // In a server the result must come unasked. In a group chat it may wait for a press.
    await this.#persist(
      () =>
        this.story.sightings.some(({ audience, text }) => audience === null && raidWinnerIn(text) !== null),
      async () => channel.guild ?? this.#hands.press(members[0], this.#board(), 'Fire'),
    );
  }

  async #targets(peek: () => Promise<StoredRaid[]>): Promise<string[]> {
    while (!this.stage.pace.over) {
      // The database may be down for a while.
      const [stored] = await peek().catch(() => []);
      const hulls = stored?.fleets[1].flatMap(({ cells }) => cells);
      if (hulls) {
        const water = shuffled(SEA, this.random).filter((cell) => !hulls.includes(cell));
        return shuffled([...hulls, ...water.slice(0, MISSES)], this.random);
      }
      await sleep(PATIENCE);
    }
    return [];
  }

  async #fire(member: User, cell: string | undefined): Promise<void> {
    const { channel, members } = this.crew;
    const hands = this.#hands;
    if (cell && member === members[0] && this.random(2) === 0)
      return void (await hands.command(member, channel, 'fire', { cell }, `cell ${cell}`));
    if (this.random(8) === 0) await hands.press(member, this.#board(), 'Our fleet');

    const earlier = new Set(this.#messages);
    const aiming = (): Message | undefined =>
      [...this.#messages].find(
        (message) => !earlier.has(message) && message.origin.answers === member && offers(message, 'Refresh'),
      );
    await hands.press(member, this.#board(), 'Fire');
    if (!cell || !(await this.#wait(() => this.#isOver || aiming() !== undefined))) return;
    const board = aiming();
    if (!offers(board, cell)) await hands.press(member, board, cell.charAt(0));
    await hands.press(member, board, cell, `cell ${cell}`);
  }

  #board(): Message | undefined {
    return [...this.#messages].findLast((message) => !message.ephemeral && offers(message, 'Fire'));
  }

  async #persist(done: () => boolean, move: () => Promise<unknown>): Promise<void> {
    while (!done() && !this.stage.pace.over) {
      await move();
      await this.#wait(done);
    }
  }

  async #wait(done: () => boolean): Promise<boolean> {
    const signal = AbortSignal.timeout(PATIENCE);
    while (!done() && !signal.aborted) await once(this, 'news', { signal }).catch(() => {});
    return done();
  }
}

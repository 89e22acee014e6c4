import { EventEmitter, once } from 'node:events';
import type { Channel, Message, User } from '../../sandbox/stand-in.js';
import { type Random, shuffled } from '../../src/game/random.js';
import type { DuelMode } from '../../src/game/rules.js';
import { WEAPON_NAMES, type Weapon } from '../../src/game/weapons.js';
import type { RaidStory, Sighting } from './evidence.js';
import { Hands, offers, type Stage } from './hands.js';
import { ANY_GUNNER, cellsIn, crewMovesIn, raidWinnerIn, renamed, summedUpIn } from './reading.js';
import { findTargets, type Peek } from './targets.js';

/** How long a member waits to see something happen before trying again. */
const PATIENCE = 1500;
/** Enough to pay for every weapon, although some are never fired because a crewmate is quicker. */
const MISSES_FOR_WEAPONS = 14;

export interface Crew {
  readonly mode: DuelMode;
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
  /** The weapons that have been reported, each with its aim. */
  readonly #spent = new Set<string>();
  #isOver = false;

  constructor(
    about: Pick<RaidStory, 'name' | 'shard'>,
    readonly crew: Crew,
    private readonly stage: Stage,
    private readonly random: Random,
  ) {
    super();
    const members = crew.members.map(({ id }) => id);
    this.story = {
      ...about,
      kind: 'raid',
      channelId: crew.channel.id,
      members,
      acts: [],
      sightings: [],
      stored: [],
    };
    this.#hands = new Hands(this.story, stage, random);
  }

  see(message: Message, seen: Sighting): void {
    const sighting = renamed(seen, [ANY_GUNNER, ANY_GUNNER]);
    this.story.sightings.push(sighting);
    this.#messages.delete(message);
    this.#messages.add(message);
    const moves = crewMovesIn(sighting.text);
    const reported = moves.flatMap(({ typed, hits }) => [...cellsIn(typed), ...hits]);
    for (const cell of [...reported, ...summedUpIn(sighting.text)]) this.#fired.add(cell);
    for (const { typed } of moves)
      if (WEAPON_NAMES.some((name) => typed.startsWith(name))) this.#spent.add(typed);
    this.#isOver ||= raidWinnerIn(sighting.text) !== null;
    this.emit('news');
  }

  /** Spreads the raid over the run's first `turns` turns. */
  async play(turns: number, peek: Peek): Promise<void> {
    const { channel, members, mode, outsider } = this.crew;
    const { pace } = this.stage;
    const start = (): Promise<unknown> =>
      this.#hands.command(members[0], channel, 'raid', { mode, level: 'cadet' }, 'challenge');
    await this.#persist(() => this.#board() !== undefined, start);

    const { cells, water } = await findTargets(
      peek,
      pace,
      this.random,
      mode === 'arsenal' ? MISSES_FOR_WEAPONS : undefined,
    );
    const untried = (list: readonly string[]): string[] => list.filter((cell) => !this.#fired.has(cell));
    while (!this.#isOver && !pace.over) {
      await pace.reach(turns * (1 - untried(cells).length / cells.length));
      const [open, known] = [untried(cells), this.#fired.size];
      // The crew saves up for each weapon in turn.
      const weapon = mode === 'arsenal' ? WEAPON_NAMES[this.#spent.size % WEAPON_NAMES.length] : undefined;
      // A salvo is filled up with water when too few targets are left.
      const wanted = [...new Set([...open, ...untried(water)])];
      await Promise.all([
        // Two members want the same cell, so that one of them is too late for it.
        ...shuffled(members, this.random).map((member, nth) =>
          this.#fire(member, wanted.slice(open.length > 1 ? nth % 2 : 0), weapon),
        ),
        outsider && this.#hands.command(outsider.user, outsider.channel, 'board', { match: '1' }),
      ]);
      if (await this.#wait(() => this.#isOver || this.#fired.size > known)) pace.moved();
      // A weapon's report leaves out its misses, so water may have been fired at with nobody told.
      if (open[0] && water.includes(open[0])) this.#fired.add(open[0]);
    }

    // In a server the result must come unasked. In a group chat it may wait for a press.
    await this.#persist(
      () =>
        this.story.sightings.some(({ audience, text }) => audience === null && raidWinnerIn(text) !== null),
      async () => channel.guild ?? this.#hands.press(members[0], this.#board(), 'Fire'),
    );
  }

  /** Fires at the first of `cells`, or at as many as a salvo takes. Without the charges, a tap fires a plain shot. */
  async #fire(member: User, cells: readonly string[], weapon: Weapon | undefined): Promise<void> {
    const { channel, members, mode } = this.crew;
    const hands = this.#hands;
    if (mode !== 'salvo' && member === members[0] && this.random(2) === 0) {
      const cell = [weapon, cells[0]].join(' ').trim();
      return void (await hands.command(member, channel, 'fire', { cell }, `cell ${cell}`));
    }
    if (this.random(8) === 0) await hands.press(member, this.#board(), 'Our fleet');

    const earlier = new Set(this.#messages);
    const aiming = (): Message | undefined =>
      [...this.#messages].find(
        (message) => !earlier.has(message) && message.origin.answers === member && offers(message, 'Refresh'),
      );
    await hands.press(member, this.#board(), 'Fire');
    await this.#wait(() => this.#isOver || aiming() !== undefined);
    const board = aiming();
    if (!board) return;
    const arm = board.buttons.find(({ custom_id }) => weapon && custom_id?.endsWith(`:${weapon}`));
    if (arm?.custom_id) await hands.press(member, board, arm.custom_id);
    const [, size = 1] = /\d+\/(\d+): /.exec(board.labels.join()) ?? [];
    for (const cell of cells.slice(0, Number(size))) await this.#tap(member, board, cell);
  }

  async #tap(member: User, board: Message, cell: string): Promise<void> {
    if (!board.labels.includes(cell)) await this.#hands.press(member, board, cell.charAt(0));
    // The button's id says whether it fires a weapon, since the tap that arms one may have been lost.
    const id = board.buttons.find(({ label }) => label === cell)?.custom_id;
    const armed = WEAPON_NAMES.filter((weapon) => id?.endsWith(`:${weapon}`));
    if (id) await this.#hands.press(member, board, id, `cell ${[...armed, cell].join(' ')}`);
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

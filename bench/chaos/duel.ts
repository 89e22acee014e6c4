import { EventEmitter, once } from 'node:events';
import type { Channel, Message, User } from '../../sandbox/stand-in.js';
import { type BySeat, SEATS, type Seat } from '../../src/game/seat.js';
import type { Sighting, Story } from './evidence.js';
import {
  challengeIn,
  isOpening,
  isPlacing,
  isReady,
  renamed,
  turnOffered,
  turnsIn,
  verdictIn,
} from './reading.js';

/** How far someone has seen a match get. Each turn adds one to `battle`. */
export const STAGE = { challenged: 1, placing: 2, battle: 3, over: Number.POSITIVE_INFINITY };

/** `taps` is for someone in several matches, since buttons name theirs. `no commands` has installed nothing. */
export type Habit = 'types' | 'taps' | 'no commands';

export interface Cast {
  readonly captains: BySeat<User>;
  readonly habits: BySeat<Habit>;
  /** A moderator, in a server. */
  readonly bystander: User | null;
  readonly channel: Channel;
  /** Where else each captain has the commands. */
  readonly elsewhere: BySeat<readonly Channel[]>;
}

/** Who alone can see a message, if it is private. */
export function readerOf({ ephemeral, origin, channel }: Message): User | undefined {
  return ephemeral ? origin.answers : channel.guild ? undefined : channel.owner;
}

/** One match as its captains know it: from the messages that each can see, and nothing else. */
export class Duel extends EventEmitter<{ news: [] }> {
  matchId: string | undefined;
  readonly story: Story;
  readonly stage: [number, number] = [0, 0];
  readonly ready: [boolean, boolean] = [false, false];
  /** The stage that the channel has been shown. */
  shown = 0;
  /** In the order of their last change. */
  readonly #messages = new Set<Message>();

  constructor(
    about: Pick<Story, 'name' | 'plan' | 'venue' | 'shard'>,
    readonly cast: Cast,
  ) {
    super();
    const captains = [cast.captains[0].id, cast.captains[1].id] as const;
    this.story = { ...about, captains, acts: [], sightings: [], deleted: [], stored: [] };
  }

  get furthest(): number {
    return Math.max(...this.stage);
  }

  see(message: Message, seen: Sighting): void {
    const sighting = renamed(seen, this.story.captains);
    const { audience, text } = sighting;
    this.story.sightings.push(sighting);
    this.#messages.delete(message);
    this.#messages.add(message);
    this.matchId ??= challengeIn(sighting.details);
    const stage = this.#stageIn(sighting);
    if (audience === null) this.shown = Math.max(this.shown, stage);
    for (const seat of SEATS) {
      const id = this.story.captains[seat];
      if (audience !== null && audience !== id) continue;
      this.stage[seat] = Math.max(this.stage[seat], stage);
      this.ready[seat] ||= isReady(text, id) || this.stage[seat] >= STAGE.battle;
    }
    this.emit('news');
  }

  /** True as soon as `done` holds, and false if it still does not after `patience`. */
  async wait(done: () => boolean, patience: number): Promise<boolean> {
    const signal = AbortSignal.timeout(patience);
    while (!done() && !signal.aborted) await once(this, 'news', { signal }).catch(() => {});
    return done();
  }

  /** Whether it is this match's card, or a board of it. */
  isBoard(message: Message | undefined): message is Message {
    const ids = ['accept', 'panel', 'more'].map((action) => `${action}:${this.matchId}`);
    return message?.buttons.some(({ custom_id = '' }) => ids.includes(custom_id)) ?? false;
  }

  /** The card or board that everyone last saw change. */
  get live(): Message | undefined {
    return this.#newest((message) => !readerOf(message));
  }

  dmBoard(seat: Seat): Message | undefined {
    return this.#newest((message) => message.channel === this.cast.captains[seat].dm);
  }

  #newest(test: (message: Message) => boolean): Message | undefined {
    return [...this.#messages].findLast(
      (message) => !message.deleted && test(message) && this.isBoard(message),
    );
  }

  #stageIn({ text, details }: Sighting): number {
    if (verdictIn(text)) return STAGE.over;
    const turn = Math.max(
      turnOffered(details) ?? (isOpening(text) ? 0 : -1),
      ...turnsIn(text, this.story).map((each) => each + 1),
    );
    if (turn >= 0) return STAGE.battle + turn;
    if (isPlacing(text)) return STAGE.placing;
    return this.matchId ? STAGE.challenged : 0;
  }
}

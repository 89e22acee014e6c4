import { EventEmitter, once } from 'node:events';
import type { Channel, Message, User } from '../../sandbox/stand-in.js';
import { type BySeat, SEATS, type Seat } from '../../src/game/seat.js';
import type { Sighting, Story } from './evidence.js';
import { challengeIn, isOpening, turnsIn, verdictIn } from './reading.js';

/** How far a captain has seen a match get. Each shot adds one to `battle`. */
export const STAGE = { challenged: 1, placing: 2, battle: 3, over: Number.POSITIVE_INFINITY };

export interface Cast {
  readonly captains: BySeat<User>;
  /** The second captain is in several matches, and so keeps to buttons, which name theirs. */
  readonly regular: boolean;
  readonly moderator: User;
  readonly channel: Channel;
  /** Another channel of the server. */
  readonly lobby: Channel;
}

/** One match as its captains know it: from the messages that each can see, and nothing else. */
export class Duel extends EventEmitter<{ news: [] }> {
  matchId: string | undefined;
  readonly stage: [number, number] = [0, 0];
  readonly ready: [boolean, boolean] = [false, false];
  /** Whether the channel has been told the result. */
  announced = false;
  readonly #messages = new Set<Message>();

  constructor(
    readonly story: Story,
    readonly cast: Cast,
  ) {
    super();
  }

  get furthest(): number {
    return Math.max(...this.stage);
  }

  see(message: Message, sighting: Sighting): void {
    const { audience, text } = sighting;
    this.story.sightings.push(sighting);
    this.#messages.add(message);
    this.matchId ??= challengeIn(sighting.details);
    this.announced ||= audience === null && verdictIn(text) !== null;
    for (const seat of SEATS) {
      const id = this.story.captains[seat];
      if (audience !== null && audience !== id) continue;
      this.stage[seat] = Math.max(this.stage[seat], this.#stageIn(text));
      this.ready[seat] ||=
        text.includes(`<@${id}> is ready`) ||
        text.includes('Ready and locked') ||
        this.stage[seat] >= STAGE.battle;
    }
    this.emit('news');
  }

  /** True as soon as `done` holds, and false if it still does not after `patience`. */
  async wait(done: () => boolean, patience: number): Promise<boolean> {
    const signal = AbortSignal.timeout(patience);
    while (!done() && !signal.aborted) await once(this, 'news', { signal }).catch(() => {});
    return done();
  }

  isOurs(message: Message | undefined): message is Message {
    return message?.buttons.some((button) => button.custom_id?.split(':')[1] === this.matchId) ?? false;
  }

  /** The newest message with this match's buttons, in its channel or thread. */
  get live(): Message | undefined {
    return this.#newest((message) => !message.ephemeral && message.channel.guild !== undefined);
  }

  dmBoard(seat: Seat): Message | undefined {
    return this.#newest((message) => message.channel === this.cast.captains[seat].dm);
  }

  #newest(test: (message: Message) => boolean): Message | undefined {
    return [...this.#messages].findLast(
      (message) => !message.deleted && test(message) && this.isOurs(message),
    );
  }

  #stageIn(text: string): number {
    if (verdictIn(text)) return STAGE.over;
    const turns = turnsIn(text, this.story);
    if (turns.length > 0) return STAGE.battle + Math.max(...turns) + 1;
    if (isOpening(text) || /Your turn\.|Waiting for \S+ to fire/.test(text)) return STAGE.battle;
    if (text.includes('Place your fleets')) return STAGE.placing;
    return this.matchId ? STAGE.challenged : 0;
  }
}

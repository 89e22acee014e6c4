import { isDeepStrictEqual } from 'node:util';
import type { Interaction, MessageComponentInteraction } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { isStillOffered } from './parts/place.js';
import { keyOf } from './transport/post.js';

interface Tap {
  readonly at: number;
  /** The button's id, or the menu's with what was chosen. */
  readonly choice: readonly string[];
  /** A key for the message's text and buttons when the press arrived. */
  readonly view: string;
  isAnswered: boolean;
}

/** Recognises the second half of a double tap. */
export class DoubleTaps {
  /** Each person's last press on each message. Going back to a button after another one is no double tap. */
  readonly #last = new LRUCache<string, Tap>({ max: 2000 });

  constructor(
    private readonly now: () => Date,
    private readonly withinMs: number,
  ) {}

  /** Whether this person has just used the same button, or made the same choice, on what they are looking at. */
  isRepeat(interaction: Interaction): boolean {
    if (!interaction.isMessageComponent()) return false;
    const first = this.#last.get(whoAndWhere(interaction));
    // The distance counts either way, so that a clock that is set back does not leave a button dead.
    if (!first || (first.isAnswered && Math.abs(this.now().getTime() - first.at) >= this.withinMs))
      return false;
    const { choice, view } = this.#tapOf(interaction);
    // Discord may send the message as it is now, and not as the phone showed it. If the button has gone from
    // it, the phone must still have been showing the earlier view.
    return isDeepStrictEqual(choice, first.choice) && (view === first.view || !isStillOffered(interaction));
  }

  /** Runs `answer`, and remembers the interaction if it is a press that could be repeated. */
  async during(interaction: Interaction, answer: () => Promise<void>): Promise<void> {
    if (!interaction.isMessageComponent() || this.withinMs === 0) return answer();
    const tap = this.#tapOf(interaction);
    this.#last.set(whoAndWhere(interaction), tap);
    await answer().finally(() => Object.assign(tap, { isAnswered: true }));
  }

  #tapOf(press: MessageComponentInteraction): Tap {
    const choice = [press.customId, ...(press.isAnySelectMenu() ? press.values : [])];
    const view = keyOf([press.message.content, press.message.components]);
    return { at: this.now().getTime(), choice, view, isAnswered: false };
  }
}

function whoAndWhere({ user, message }: MessageComponentInteraction): string {
  return `${user.id} ${message.id}`;
}

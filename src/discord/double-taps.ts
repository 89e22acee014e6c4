import { isDeepStrictEqual } from 'node:util';
import type { Interaction, Message, MessageComponentInteraction } from 'discord.js';
import { isStillOffered } from './parts/pressed.js';

interface Press {
  readonly at: number;
  /** The message's text and buttons when the press arrived. */
  readonly view: Pick<Message, 'content' | 'components'>;
  isAnswered: boolean;
}

/**
 * Recognises the second half of a double tap. It keeps only the presses that are recent or still being
 * answered, and the router limits how many those can be.
 */
export class DoubleTaps {
  /** Oldest first. */
  readonly #presses = new Map<string, Press>();

  constructor(
    private readonly now: () => Date,
    private readonly withinMs: number,
  ) {}

  /** Whether this person has just used the same button, or made the same choice, on what they are looking at. */
  isRepeat(interaction: Interaction): boolean {
    if (!interaction.isMessageComponent()) return false;
    const first = this.#presses.get(keyOf(interaction));
    if (!first || (first.isAnswered && !this.#isRecent(first))) return false;
    // Discord may send the message as it is now, and not as the phone showed it. If the button has gone from
    // it, the phone must still have been showing the earlier view.
    return isDeepStrictEqual(first.view, viewOf(interaction.message)) || !isStillOffered(interaction);
  }

  /** Runs `answer`, and remembers the interaction if it is a press that could be repeated. */
  async during(interaction: Interaction, answer: () => Promise<void>): Promise<void> {
    if (!interaction.isMessageComponent() || this.withinMs === 0) return answer();
    this.#forgetOld();
    const key = keyOf(interaction);
    const press: Press = { at: this.now().getTime(), view: viewOf(interaction.message), isAnswered: false };
    // A map leaves a key that it already has in its old place, which would spoil the order.
    this.#presses.delete(key);
    this.#presses.set(key, press);
    try {
      await answer();
    } finally {
      press.isAnswered = true;
    }
  }

  /** The distance counts either way, so that a clock that is set back does not leave a button dead. */
  #isRecent({ at }: Press): boolean {
    return Math.abs(this.now().getTime() - at) < this.withinMs;
  }

  #forgetOld(): void {
    for (const [key, press] of this.#presses) {
      if (this.#isRecent(press)) return;
      if (press.isAnswered) this.#presses.delete(key);
    }
  }
}

function keyOf(interaction: MessageComponentInteraction): string {
  const { user, message, customId } = interaction;
  return [user.id, message.id, customId, ...(interaction.isAnySelectMenu() ? interaction.values : [])].join(
    ' ',
  );
}

function viewOf({ content, components }: Message): Press['view'] {
  return { content, components };
}

/** A way to edit one public message without the bot's token. */
export interface Handle {
  readonly token: string;
  /** The message's id, or `@original`. */
  readonly ref: string;
}

/** A minute short of Discord's fifteen. */
const LIFETIME = 14 * 60_000;

/** The interaction tokens of live messages. They are secrets and only save calls, so they stay in memory. */
export class Tokens {
  readonly #byMessage = new Map<string, Handle & { expiresAt: number }>();

  constructor(private readonly now: () => Date) {}

  remember(messageId: string, handle: Handle): void {
    const now = this.now().getTime();
    this.#byMessage.delete(messageId);
    this.#byMessage.set(messageId, { ...handle, expiresAt: now + LIFETIME });
    for (const [id, { expiresAt }] of this.#byMessage) {
      if (expiresAt > now) break;
      this.#byMessage.delete(id);
    }
  }

  find(messageId: string): Handle | null {
    const handle = this.#byMessage.get(messageId);
    return handle && handle.expiresAt > this.now().getTime() ? handle : null;
  }

  forget(messageId: string): void {
    this.#byMessage.delete(messageId);
  }
}

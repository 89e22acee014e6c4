import type { Sent } from './webhook.js';

/** The interaction tokens of public messages, by any key. They are secrets, so they stay in memory. */
export class Tokens<T extends Pick<Sent, 'webhook'> = Sent> {
  readonly #byKey = new Map<string, T>();

  constructor(private readonly now: () => Date) {}

  remember(key: string, token: T): void {
    this.#byKey.delete(key);
    this.#byKey.set(key, token);
    for (const oldest of this.#byKey.keys()) {
      if (this.find(oldest)) break;
      this.#byKey.delete(oldest);
    }
  }

  find(key: string): T | null {
    const token = this.#byKey.get(key);
    return token && token.webhook.expiresAt > this.now().getTime() ? token : null;
  }

  forget(key: string): void {
    this.#byKey.delete(key);
  }
}

import type { Sent, Webhook } from './webhook.js';

/** Discord may allow only five follow-ups for an interaction. We keep three for its own answer. */
const SPARE_FOLLOW_UPS = 2;

/** The tokens of recent interactions, which work for 15 minutes. They are secrets, so they stay in memory. */
export class Tokens {
  readonly #byMessage = new Map<string, Sent>();
  readonly #byMatch = new Map<string, { readonly webhook: Webhook; spare: number }>();

  constructor(private readonly now: () => Date) {}

  /** Keeps the token that can edit or delete a public message. */
  remember(sent: Sent): void {
    this.#keep(this.#byMessage, sent.id, sent);
  }

  find(messageId: string): Sent | null {
    return this.#ifAlive(this.#byMessage.get(messageId));
  }

  forget(messageId: string): void {
    this.#byMessage.delete(messageId);
  }

  /** Offers an interaction's spare follow-ups for later messages in a match's channel. */
  lend(matchId: string, webhook: Webhook): void {
    this.#keep(this.#byMatch, matchId, { webhook, spare: SPARE_FOLLOW_UPS });
  }

  /** Uses up one of those follow-ups, if any is left. */
  borrow(matchId: string): Webhook | null {
    const lent = this.#ifAlive(this.#byMatch.get(matchId));
    return lent && lent.spare-- > 0 ? lent.webhook : null;
  }

  stopLending(matchId: string): void {
    this.#byMatch.delete(matchId);
  }

  #ifAlive<T extends Pick<Sent, 'webhook'>>(token: T | undefined): T | null {
    return token && token.webhook.expiresAt > this.now().getTime() ? token : null;
  }

  /** A map keeps the order of insertion, so the expired tokens are at its front. */
  #keep<T extends Pick<Sent, 'webhook'>>(tokens: Map<string, T>, key: string, token: T): void {
    tokens.delete(key);
    tokens.set(key, token);
    for (const [oldestKey, oldest] of tokens) {
      if (this.#ifAlive(oldest)) break;
      tokens.delete(oldestKey);
    }
  }
}

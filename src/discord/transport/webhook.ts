import { MessageFlags, RequestMethod, Routes } from 'discord.js';
import { type Api, sentSchema, withRetries } from './api.js';
import { ForcedPrivate } from './failures.js';
import { asNewMessage, type Payload, type Post, type PrivatePost, type PublicPost } from './post.js';

export const ORIGINAL = '@original';

/** How long we use an interaction's token. Discord allows fifteen minutes, and we keep one in reserve. */
export const TOKEN_LIFE = 14 * 60_000;

/** A message that an interaction's token can edit. `P` is the kind of post that its audience may see. */
export interface Sent<P extends Post = PublicPost> {
  readonly id: string;
  readonly webhook: Webhook;
  /** How the webhook's routes name the message: its id, or `@original`. */
  readonly ref: string;
  readonly edit: (post: P) => Promise<unknown>;
}

/** What code outside this folder may do with a token. It edits through a `Sent`, which knows its audience. */
export type Webhook = Pick<RawWebhook, 'expiresAt' | 'say' | 'read' | 'delete'>;

/** Sends and edits messages with one interaction's token. It does not know who can see a message. */
export class RawWebhook {
  constructor(
    private readonly api: Api,
    private readonly applicationId: string,
    private readonly token: string,
    readonly expiresAt: number,
  ) {}

  /** Posts a public follow-up. A follow-up takes no nonce, so a retry could post it twice. */
  async say(post: PublicPost): Promise<Sent> {
    const message = await this.#followUp(post, false);
    return this.checkedPublic(this.sent(message.id), message.flags);
  }

  async whisper(post: PrivatePost): Promise<Sent<PrivatePost>> {
    const { id } = await withRetries(() => this.#followUp(post, true));
    return this.sent(id);
  }

  /** A handle that takes any post. The caller narrows its type to the message's audience. */
  sent(id: string, ref: string = id): Sent<Post> {
    const patch = (payload: Payload, onUnanswered: () => void): Promise<unknown> =>
      this.#request(RequestMethod.Patch, ref, payload, onUnanswered);
    return { id, webhook: this, ref, edit: (post) => this.api.shown.edit(id, post, patch) };
  }

  /** Discord can turn a public reply ephemeral. If it did, this deletes the reply and throws. */
  async checkedPublic(sent: Sent, flags: number): Promise<Sent> {
    if (!(flags & MessageFlags.Ephemeral)) return sent;
    await this.delete(sent.ref);
    throw new ForcedPrivate('Replies are private here');
  }

  /** Puts a post in place of the interaction's first answer, which must be ephemeral. */
  async fill(post: PrivatePost): Promise<Sent<PrivatePost>> {
    const { id } = await this.api.shown.create(post, async (payload) =>
      sentSchema.parse(await this.#request(RequestMethod.Patch, ORIGINAL, payload)),
    );
    return this.sent(id, ORIGINAL);
  }

  async delete(ref: string): Promise<void> {
    await this.#request(RequestMethod.Delete, ref);
  }

  read(ref: string): Promise<unknown> {
    return this.#request(RequestMethod.Get, ref);
  }

  #followUp(post: Post, isEphemeral: boolean): Promise<{ id: string; flags: number }> {
    const fullRoute = Routes.webhook(this.applicationId, this.token);
    return this.api.shown.create(post, async (payload) => {
      const request = { method: RequestMethod.Post, fullRoute, ...asNewMessage(payload, isEphemeral) };
      return sentSchema.parse(await this.api.withToken(request));
    });
  }

  #request(
    method: RequestMethod,
    ref: string,
    payload?: Payload,
    onUnanswered?: () => void,
  ): Promise<unknown> {
    const fullRoute = Routes.webhookMessage(this.applicationId, this.token, ref);
    return withRetries(() => this.api.withToken({ method, fullRoute, ...payload }), onUnanswered);
  }
}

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

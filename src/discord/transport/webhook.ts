import { MessageFlags, RequestMethod, Routes } from 'discord.js';
import { type Api, sentSchema, withRetries } from './api.js';
import { ForcedPrivate } from './failures.js';
import { editOf, newMessageOf, type Post, type PrivatePost, type PublicPost, withFallback } from './post.js';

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
    return { id, webhook: this, ref, edit: (post) => this.edit(ref, post) };
  }

  /** Discord can turn a public reply ephemeral. If it did, this deletes the reply and throws. */
  async checkedPublic(sent: Sent, flags: number): Promise<Sent> {
    if (!(flags & MessageFlags.Ephemeral)) return sent;
    await this.delete(sent.ref);
    throw new ForcedPrivate('Replies are private here');
  }

  /** Edits a message and returns its id. */
  async edit(ref: string, post: Post): Promise<string> {
    const edited = await withFallback(post, (form) => this.#request(RequestMethod.Patch, ref, editOf(form)));
    return sentSchema.parse(edited).id;
  }

  async delete(ref: string): Promise<void> {
    await this.#request(RequestMethod.Delete, ref);
  }

  read(ref: string): Promise<unknown> {
    return this.#request(RequestMethod.Get, ref);
  }

  #followUp(post: Post, isEphemeral: boolean): Promise<{ id: string; flags: number }> {
    const fullRoute = Routes.webhook(this.applicationId, this.token);
    return withFallback(post, async (form) => {
      const request = { method: RequestMethod.Post, fullRoute, ...newMessageOf(form, isEphemeral) };
      return sentSchema.parse(await this.api.withToken(request));
    });
  }

  #request(method: RequestMethod, ref: string, payload?: ReturnType<typeof editOf>): Promise<unknown> {
    const fullRoute = Routes.webhookMessage(this.applicationId, this.token, ref);
    return withRetries(() => this.api.withToken({ method, fullRoute, ...payload }));
  }
}

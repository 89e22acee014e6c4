import { MessageFlags, RequestMethod, Routes } from 'discord.js';
import { type Api, ForcedPrivate, persistently, sentSchema } from './api.js';
import { editOf, newMessageOf, type Post, type PrivatePost, type PublicPost, withFallback } from './post.js';

export const ORIGINAL = '@original';

/** A minute short of Discord's fifteen. */
export const TOKEN_LIFE = 14 * 60_000;

/** A message that an interaction's token can edit. */
export interface Sent {
  readonly id: string;
  readonly webhook: Webhook;
  /** Its id, or `@original`. */
  readonly ref: string;
}

/** The messages that one interaction's token can send and edit. */
export class Webhook {
  constructor(
    private readonly api: Api,
    private readonly applicationId: string,
    private readonly token: string,
    readonly expiresAt: number,
  ) {}

  /** It has no nonce, so it must not be repeated. */
  async say(post: PublicPost): Promise<Sent> {
    const message = await this.#followUp(post, false);
    return this.checkedPublic({ id: message.id, webhook: this, ref: message.id }, message.flags);
  }

  async whisper(post: PrivatePost): Promise<Sent> {
    const { id } = await persistently(() => this.#followUp(post, true));
    return { id, webhook: this, ref: id };
  }

  /** Takes back a message that was meant for the chat and did not reach it. */
  async checkedPublic(sent: Sent, flags: number): Promise<Sent> {
    if (!(flags & MessageFlags.Ephemeral)) return sent;
    await this.delete(sent.ref);
    throw new ForcedPrivate('Replies are private here');
  }

  /** Answers with the message's id. */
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
    return persistently(() => this.api.withToken({ method, fullRoute, ...payload }));
  }
}

import { RequestMethod, Routes } from 'discord.js';
import { type Api, persistently, sentSchema } from './api.js';
import { type Post, payloadOf, withFallback } from './post.js';

export const ORIGINAL = '@original';

/** The messages that one interaction's token can send and edit. */
export class Webhook {
  constructor(
    private readonly api: Api,
    private readonly applicationId: string,
    readonly token: string,
  ) {}

  /** Answers with the new message's id. It has no nonce, so a public one must not be repeated. */
  followUp(post: Post, ephemeral: boolean): Promise<string> {
    const fullRoute = Routes.webhook(this.applicationId, this.token);
    return withFallback(post, async (form) => {
      const request = { method: RequestMethod.Post, fullRoute, ...payloadOf(form, ephemeral) };
      return sentSchema.parse(await this.api.withToken(request)).id;
    });
  }

  async edit(ref: string, post: Post): Promise<void> {
    const fullRoute = Routes.webhookMessage(this.applicationId, this.token, ref);
    await withFallback(post, (form) =>
      persistently(() => this.api.withToken({ method: RequestMethod.Patch, fullRoute, ...payloadOf(form) })),
    );
  }

  async original(): Promise<{ id: string; flags: number }> {
    const fullRoute = Routes.webhookMessage(this.applicationId, this.token, ORIGINAL);
    return sentSchema.parse(
      await persistently(() => this.api.withToken({ method: RequestMethod.Get, fullRoute })),
    );
  }
}

import { RESTJSONErrorCodes as Code, RequestMethod, Routes, ThreadAutoArchiveDuration } from 'discord.js';
import { z } from 'zod';
import { type Api, errorCode, hasCode, persistently, sentSchema } from './api.js';
import { type Post, payloadOf, withFallback } from './post.js';
import type { Tokens } from './tokens.js';
import { Webhook } from './webhook.js';

export interface MessageRef {
  readonly channelId: string;
  readonly messageId: string;
}

const parentSchema = z.object({ parent_id: z.string() });

/** Messages that answer no interaction. */
export class Channels {
  constructor(
    private readonly api: Api,
    private readonly tokens: Tokens,
    private readonly applicationId: () => string,
  ) {}

  /** Posts once for each `nonce`, within the few minutes for which Discord remembers it. */
  async post(channelId: string, post: Post, nonce: string): Promise<string> {
    const fullRoute = Routes.channelMessages(channelId);
    const sent = await this.#unarchiving(channelId, () =>
      withFallback(post, (form) => {
        const { body, files } = payloadOf(form);
        const request = {
          method: RequestMethod.Post,
          fullRoute,
          body: { ...body, nonce, enforce_nonce: true },
          files,
        };
        return persistently(() => this.api.asBot(request));
      }),
    );
    return sentSchema.parse(sent).id;
  }

  /** Posts beside a live message with that message's token. Null if there is no fresh one. */
  async postBeside(messageId: string, post: Post): Promise<string | null> {
    const handle = this.tokens.find(messageId);
    if (!handle) return null;
    const id = await this.#webhook(handle.token).followUp(post, false);
    this.tokens.remember(id, { token: handle.token, ref: id });
    return id;
  }

  /** False if the message is gone or takes no more edits. */
  async edit({ channelId, messageId }: MessageRef, post: Post): Promise<boolean> {
    const fullRoute = Routes.channelMessage(channelId, messageId);
    try {
      if (await this.#editWithToken(messageId, post)) return true;
      await this.#unarchiving(channelId, () =>
        withFallback(post, (form) =>
          persistently(() => this.api.asBot({ method: RequestMethod.Patch, fullRoute, ...payloadOf(form) })),
        ),
      );
      return true;
    } catch (error) {
      if (hasCode(error, Code.UnknownMessage, Code.MaximumNumberOfEditsToMessagesOlderThanOneHourReached))
        return false;
      throw error;
    }
  }

  /** The last edit that a message gets. */
  async retire(message: MessageRef, post: Post): Promise<void> {
    await this.edit(message, post).finally(() => this.tokens.forget(message.messageId));
  }

  /** The thread of a message, under the first name that AutoMod lets through. Null if there can be none. */
  async thread({ channelId, messageId }: MessageRef, names: readonly string[]): Promise<string | null> {
    for (const name of names) {
      const body = { name, auto_archive_duration: ThreadAutoArchiveDuration.ThreeDays };
      try {
        await this.api.asBot({
          method: RequestMethod.Post,
          fullRoute: Routes.threads(channelId, messageId),
          body,
        });
        return messageId;
      } catch (error) {
        if (errorCode(error) === null) throw error;
        if (hasCode(error, Code.ThreadAlreadyCreatedForMessage)) return messageId;
        if (!hasCode(error, Code.TitleWasBlockedByAutomaticModeration)) break;
      }
    }
    return null;
  }

  async parentOf(threadId: string): Promise<string> {
    const thread = await this.api.asBot({ method: RequestMethod.Get, fullRoute: Routes.channel(threadId) });
    return parentSchema.parse(thread).parent_id;
  }

  async openDm(userId: string): Promise<string> {
    const request = {
      method: RequestMethod.Post,
      fullRoute: Routes.userChannels(),
      body: { recipient_id: userId },
    };
    return sentSchema.parse(await persistently(() => this.api.asBot(request))).id;
  }

  #webhook(token: string): Webhook {
    return new Webhook(this.api, this.applicationId(), token);
  }

  async #editWithToken(messageId: string, post: Post): Promise<boolean> {
    const handle = this.tokens.find(messageId);
    if (!handle) return false;
    try {
      await this.#webhook(handle.token).edit(handle.ref, post);
      return true;
    } catch (error) {
      if (errorCode(error) === null || hasCode(error, Code.UnknownMessage)) throw error;
      this.tokens.forget(messageId);
      return false;
    }
  }

  async #unarchiving<T>(channelId: string, request: () => Promise<T>): Promise<T> {
    try {
      return await request();
    } catch (error) {
      if (!hasCode(error, Code.InvalidActionOnArchivedThread)) throw error;
      const body = { archived: false };
      await this.api.asBot({ method: RequestMethod.Patch, fullRoute: Routes.channel(channelId), body });
      return request();
    }
  }
}

import { hash } from 'node:crypto';
import {
  ChannelType,
  RESTJSONErrorCodes as Code,
  type InternalRequest,
  RequestMethod,
  Routes,
  ThreadAutoArchiveDuration,
} from 'discord.js';
import { z } from 'zod';
import type { DmChannelId } from '../../service/people/dm-boards.js';
import type { MessageRef } from '../../service/service.js';
import { type Api, read, sentSchema, withRetries } from './api.js';
import { errorCode, hasCode, ifRefused, Throttled } from './failures.js';
import { asNewMessage, type Post, type PrivatePost, type PublicPost } from './post.js';
import type { Sent, Tokens } from './webhook.js';

export const MAX_THREAD_NAME = 100;

const channelSchema = z.object({ type: z.int(), parent_id: z.string().nullish() });

const seenSchema = z.object({
  id: z.string(),
  author: z.object({ id: z.string() }),
  content: z.string(),
  mentions: z.array(z.object({ id: z.string() })),
  components: z
    .array(z.object({ components: z.array(z.object({ custom_id: z.string().optional() })).default([]) }))
    .default([]),
});

/** One of the bot's own messages, as read back from a channel. */
export interface Seen {
  readonly id: string;
  readonly content: string;
  readonly mentioned: readonly string[];
  readonly buttonIds: readonly string[];
}

/** How many messages to read back. It is far more than a busy channel writes while the bot restarts. */
const LOOK_BACK = 50;

/** Refusals after which a message must be replaced. `Api` lets error 30046 through only if waiting has not helped. */
const BEYOND_EDITING = [
  Code.UnknownMessage,
  Code.CannotEditMessageAuthoredByAnotherUser,
  Code.MaximumNumberOfEditsToMessagesOlderThanOneHourReached,
];

/** Whether a request failed because its thread is locked, for which Discord has two codes. */
export function isLocked(error: unknown): boolean {
  return hasCode(error, Code.ThreadLocked, Code.InvalidActionOnArchivedThread);
}

function routeTo({ channelId, messageId }: MessageRef): InternalRequest['fullRoute'] {
  return Routes.channelMessage(channelId, messageId);
}

const openedDmSchema = z.object({ id: z.string().brand('dm') });

/** Someone's DM with the bot. Its id comes only from `openDm` or from a stored DM board. */
export interface Dm {
  readonly dmChannelId: DmChannelId;
}

/**
 * Posts, edits and deletes messages that do not answer an interaction. Pass false for `asBot` where the bot's
 * own token has no access, such as a group DM.
 */
export class Channels {
  constructor(
    private readonly api: Api,
    readonly tokens: Tokens,
    private readonly botId: () => string | undefined,
  ) {}

  /**
   * Posts a message and returns its id. `purpose` becomes its nonce, so Discord ignores a repeat for the next
   * few minutes.
   */
  post(channelId: string, post: PublicPost, purpose: string): Promise<string> {
    return this.#post(channelId, post, purpose);
  }

  /**
   * Edits with the token that posted the message, or else as the bot. False if the message is gone or cannot
   * be edited.
   */
  async edit(message: MessageRef, post: PublicPost, asBot = true): Promise<boolean> {
    const edited = await this.#withToken(message, (sent) => sent.edit(post));
    return edited ?? (asBot && this.#edit(message, post));
  }

  /** False if no token could delete the message. */
  async delete(message: MessageRef, asBot = true): Promise<boolean> {
    const deleted = await this.#withToken(message, ({ webhook, ref }) => webhook.delete(ref));
    this.tokens.forget(message.messageId);
    const request = { method: RequestMethod.Delete, fullRoute: routeTo(message) };
    return deleted ?? (asBot && this.#change(message, () => this.#retrying(request)));
  }

  /** The bot's messages among a channel's latest, newest first. The list is empty if it may not read them. */
  async latestOwn(channelId: string): Promise<Seen[]> {
    const reading = read(this.api, Routes.channelMessages(channelId), { limit: String(LOOK_BACK) });
    const messages = await reading.catch(ifRefused(() => []));
    return (z.array(seenSchema).safeParse(messages).data ?? [])
      .filter(({ author }) => author.id === this.botId())
      .map(({ id, content, mentions, components }) => ({
        id,
        content,
        mentioned: mentions.map((user) => user.id),
        buttonIds: components.flatMap((row) => row.components.flatMap((each) => each.custom_id ?? [])),
      }));
  }

  async openDm(userId: string): Promise<Dm> {
    const body = { recipient_id: userId };
    const request = { method: RequestMethod.Post, fullRoute: Routes.userChannels(), body };
    return { dmChannelId: openedDmSchema.parse(await this.#retrying(request)).id };
  }

  postDm({ dmChannelId }: Dm, post: PrivatePost, purpose: string): Promise<string> {
    return this.#post(dmChannelId, post, purpose);
  }

  editDm({ dmChannelId }: Dm, messageId: string, post: PrivatePost): Promise<boolean> {
    return this.#edit({ channelId: dmChannelId, messageId }, post);
  }

  /**
   * Starts a public thread, from a message if one is given, under the first of `names` that AutoMod allows.
   * Returns its id, or null if Discord refuses or is limiting new threads, which can last for minutes.
   */
  async thread(
    channelId: string,
    messageId: string | undefined,
    names: readonly string[],
  ): Promise<string | null> {
    const fullRoute = Routes.threads(channelId, messageId);
    const type = messageId ? {} : { type: await this.#publicThreadType(channelId) };
    for (const name of names) {
      const body = { name, auto_archive_duration: ThreadAutoArchiveDuration.ThreeDays, ...type };
      try {
        return sentSchema.parse(await this.api.asBot({ method: RequestMethod.Post, fullRoute, body })).id;
      } catch (error) {
        if (error instanceof Throttled && error.scope === 'route') break;
        if (errorCode(error) === null) throw error;
        if (hasCode(error, Code.ThreadAlreadyCreatedForMessage)) return messageId ?? null;
        if (!hasCode(error, Code.TitleWasBlockedByAutomaticModeration)) break;
      }
    }
    return null;
  }

  /**
   * Announcement channels take their own type of thread. If the channel cannot be read, we assume a text
   * channel.
   */
  async #publicThreadType(channelId: string): Promise<ChannelType> {
    const type = await this.typeOf(channelId).catch(ifRefused(() => null));
    return type === ChannelType.GuildAnnouncement ? ChannelType.AnnouncementThread : ChannelType.PublicThread;
  }

  /** Throws Discord's refusal if the channel is gone, or if the bot may not view it. */
  async typeOf(channelId: string): Promise<ChannelType> {
    return (await withRetries(() => this.#channel(channelId))).type;
  }

  async setArchived(threadId: string, archived: boolean): Promise<void> {
    const request = { method: RequestMethod.Patch, fullRoute: Routes.channel(threadId), body: { archived } };
    await this.#retrying(request);
  }

  /** The id of a thread's parent channel. Null if the parent is a forum, which takes no messages itself. */
  async parentOf(threadId: string): Promise<string | null> {
    const { parent_id: id } = await this.#channel(threadId);
    const type = id ? (await this.#channel(id)).type : null;
    return id && (type === ChannelType.GuildText || type === ChannelType.GuildAnnouncement) ? id : null;
  }

  #retrying(request: InternalRequest, onUnanswered?: () => void): Promise<unknown> {
    return withRetries(() => this.api.asBot(request), onUnanswered);
  }

  async #channel(id: string): Promise<z.infer<typeof channelSchema>> {
    return channelSchema.parse(
      await this.api.asBot({ method: RequestMethod.Get, fullRoute: Routes.channel(id) }),
    );
  }

  async #post(channelId: string, post: Post, purpose: string): Promise<string> {
    const fullRoute = Routes.channelMessages(channelId);
    // The nonce begins with a letter, so that Discord cannot read it as a number.
    const nonce = `n${hash('sha256', `${channelId} ${purpose}`, 'base64url')}`.slice(0, 25);
    const sent = await this.#unarchiving(channelId, () =>
      this.api.shown.create(post, async (payload) => {
        const { body, files } = asNewMessage(payload, false);
        const once = { ...body, nonce, enforce_nonce: true };
        return sentSchema.parse(
          await this.#retrying({ method: RequestMethod.Post, fullRoute, body: once, files }),
        );
      }),
    );
    return sent.id;
  }

  #edit(message: MessageRef, post: Post): Promise<boolean> {
    const request = { method: RequestMethod.Patch, fullRoute: routeTo(message) };
    return this.#change(message, () =>
      this.api.shown.edit(message.messageId, post, (payload, onUnanswered) =>
        this.#retrying({ ...request, ...payload }, onUnanswered),
      ),
    );
  }

  async #change({ channelId }: MessageRef, request: () => Promise<unknown>): Promise<boolean> {
    try {
      await this.#unarchiving(channelId, request);
      return true;
    } catch (error) {
      if (hasCode(error, ...BEYOND_EDITING)) return false;
      throw error;
    }
  }

  /**
   * Acts on a message with the token that posted it. True if that worked, false if the message is gone, and
   * null if there is no working token.
   */
  async #withToken(
    { messageId }: MessageRef,
    act: (sent: Sent) => Promise<unknown>,
  ): Promise<boolean | null> {
    const sent = this.tokens.find(messageId);
    if (!sent) return null;
    try {
      await act(sent);
      return true;
    } catch (error) {
      if (errorCode(error) === null) throw error;
      this.tokens.forget(messageId);
      return hasCode(error, Code.UnknownMessage) ? false : null;
    }
  }

  async #unarchiving<T>(channelId: string, request: () => Promise<T>): Promise<T> {
    try {
      return await request();
    } catch (error) {
      if (!hasCode(error, Code.InvalidActionOnArchivedThread)) throw error;
      await this.setArchived(channelId, false).catch(ifRefused(() => Promise.reject(error)));
      return request();
    }
  }
}

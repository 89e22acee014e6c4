import { hash } from 'node:crypto';
import {
  type APIActionRowComponent,
  type APIComponentInMessageActionRow,
  RESTJSONErrorCodes as Code,
  MessageFlags,
  type RawFile,
  type RESTPostAPIChannelMessageJSONBody,
} from 'discord.js';
import type { Log } from '../../host/log.js';
import { errorCode, hasCode } from './failures.js';

export type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

export interface Upload {
  readonly name: string;
  readonly contentType: string;
  readonly data: Buffer;
  readonly alt: string;
}

/** A message's files. They are drawn only when they have to be uploaded. */
export interface Files {
  /** Stands for all that the files are drawn from. An edit uploads nothing if its message has the same key. */
  readonly key?: string;
  draw(): Promise<readonly Upload[]>;
}

/** All that a message shows. An edit removes whatever is left out. */
interface Parts {
  readonly content?: string;
  /** A remark in an embed under the picture, where a phone shows it close to the buttons. */
  readonly notice?: string | undefined;
  readonly rows?: readonly Row[];
  readonly files?: Files | undefined;
  /** The ids of the users to notify. No other mention notifies anyone. */
  readonly ping?: readonly string[];
  /** The text to send instead if Discord refuses the files. */
  readonly plain?: () => string;
  /** Called if an edit gets no answer. Discord may still apply that edit, even after a later one. */
  readonly onUnanswered?: () => void;
}

/** A message with no audience yet. A post is not a draft, so a private one cannot be relabelled as public. */
export type Draft = Parts & { readonly audience?: never };

/** A message for a whole chat. It is built from what spectators may know, in the chat's language. */
export type PublicPost = Parts & { readonly audience: 'public' };

/** A message for one reader, in their language. It may show their fleet. */
export type PrivatePost = Parts & { readonly audience: 'private' };

export type Post = PublicPost | PrivatePost;

export function publicly(draft: Draft): PublicPost {
  return { ...draft, audience: 'public' };
}

export function privately(draft: Draft): PrivatePost {
  return { ...draft, audience: 'private' };
}

/** A short stand-in for some plain data, which changes whenever the data does. */
export function keyOf(data: unknown): string {
  return hash('sha256', JSON.stringify(data), 'base64url');
}

/** A key for all that a post shows. */
export function fingerprint({ content, notice, rows, files }: Parts): string {
  return keyOf([content, notice, rows, files?.key]);
}

export const MAX_CONTENT = 2000;
const NOTICE_COLOUR = 0xffe234;

/** Marks text that a user chose, so that it can be left out where AutoMod objects. The marks are never sent. */
export function chosenByUser(text: string): string {
  return `\ue000${text}\ue001`;
}

export function unmarked(text: string): string {
  return text.replaceAll(/[\ue000\ue001]/g, '');
}

export interface Payload {
  readonly body: RESTPostAPIChannelMessageJSONBody;
  readonly files: RawFile[];
}

/** The request for an edit that replaces the message's files with `uploads`. With null it says nothing of files. */
export function payloadOf(post: Post, uploads: readonly Upload[] | null): Payload {
  const { content = '', notice, rows = [], ping = [] } = post;
  const attachments = uploads?.map(({ name, alt }, id) => ({ id, filename: name, description: alt }));
  return {
    body: {
      content: unmarked(content),
      embeds: notice ? [{ description: unmarked(notice), color: NOTICE_COLOUR }] : [],
      components: [...rows],
      ...(attachments && { attachments }),
      allowed_mentions: { parse: [], users: [...ping] },
    },
    files: (uploads ?? []).map(({ name, contentType, data }) => ({ name, contentType, data })),
  };
}

/** The request for a new message. Unless it is ephemeral or pings someone, it is sent silently. */
export function asNewMessage({ body, files }: Payload, isEphemeral: boolean): Payload {
  const quiet = body.allowed_mentions?.users?.length ? 0 : MessageFlags.SuppressNotifications;
  return { body: { ...body, flags: isEphemeral ? MessageFlags.Ephemeral : quiet }, files };
}

/** A post with text in place of its files. */
export function withoutFiles(post: Post): Post {
  return { ...post, ...(post.plain && { content: post.plain() }), files: undefined };
}

/** Refusals that have nothing to do with a message's files, so sending it without them would not help. */
const NOT_ABOUT_FILES = [
  Code.UnknownChannel,
  Code.UnknownGuild,
  Code.UnknownMessage,
  Code.UnknownUser,
  Code.UnknownMember,
  Code.UnknownWebhook,
  Code.UnknownInteraction,
  Code.InvalidWebhookToken,
  Code.MissingAccess,
  Code.ThreadLocked,
  Code.InvalidActionOnArchivedThread,
  Code.InteractionHasAlreadyBeenAcknowledged,
  Code.ThisInteractionHasHitTheMaximumNumberOfFollowUpMessages,
  Code.MaximumNumberOfEditsToMessagesOlderThanOneHourReached,
  Code.CannotSendMessagesToThisUser,
  Code.CannotSendMessagesToThisUserDueToHavingNoMutualGuilds,
  Code.MessageWasBlockedByAutomaticModeration,
];

/**
 * Sends `post`. If Discord refuses its files it is sent as text, and if AutoMod blocks it, without users'
 * names.
 */
export async function withFallback<T>(log: Log, post: Post, send: (post: Post) => Promise<T>): Promise<T> {
  try {
    return await send(post);
  } catch (error) {
    const { plain, files, content = '' } = post;
    if (plain && files && errorCode(error) !== null && !hasCode(error, ...NOT_ABOUT_FILES)) {
      log.warn({ err: error }, 'Discord refused a message with a picture, so it is sent as text');
      return withFallback(log, withoutFiles(post), send);
    }
    // Without the names, the colour beside each one still tells the captains apart.
    const nameless = content.replaceAll(/\ue000.*?\ue001|<@\d+>/g, '⚓');
    if (nameless !== content && hasCode(error, Code.MessageWasBlockedByAutomaticModeration)) {
      return send({ ...post, content: nameless, ping: [] });
    }
    throw error;
  }
}

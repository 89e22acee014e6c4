import {
  type APIActionRowComponent,
  type APIComponentInMessageActionRow,
  RESTJSONErrorCodes as Code,
  MessageFlags,
  type RawFile,
  type RESTPostAPIChannelMessageJSONBody,
} from 'discord.js';
import { errorCode, hasCode } from './failures.js';

export type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

export interface Upload {
  readonly name: string;
  readonly contentType: string;
  readonly data: Buffer;
  readonly alt: string;
}

interface Parts {
  /** If this is left out of an edit, the message keeps its text. */
  readonly content?: string;
  /** A remark in an embed under the picture, where a phone shows it close to the buttons. */
  readonly notice?: string | undefined;
  readonly rows?: readonly Row[];
  readonly files?: readonly Upload[];
  /** These two make an edit keep the message's present buttons, or its present files. */
  readonly keepsRows?: boolean;
  readonly keepsFiles?: boolean;
  /** The ids of the users to notify. No other mention notifies anyone. */
  readonly ping?: readonly string[];
  /** The text to send instead if Discord refuses the files. */
  readonly plain?: () => string;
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

export const MAX_CONTENT = 2000;
const NOTICE_COLOUR = 0xffe234;

/** Marks text that a user chose, so that it can be left out where AutoMod objects. The marks are never sent. */
export function chosenByUser(text: string): string {
  return `\ue000${text}\ue001`;
}

function unmarked(text: string): string {
  return text.replaceAll(/[\ue000\ue001]/g, '');
}

export interface Payload {
  readonly body: RESTPostAPIChannelMessageJSONBody;
  readonly files: RawFile[];
}

/**
 * The request for an edit. `kept` are the ids of the message's present files: an update in answer to a press
 * drops any file that it does not list.
 */
export function editOf(post: Post, kept?: readonly string[]): Payload {
  const { content, notice, rows = [], keepsRows, keepsFiles, files = [], ping = [] } = post;
  const attachments = keepsFiles
    ? kept?.map((id) => ({ id }))
    : files.map(({ name, alt }, id) => ({ id, filename: name, description: alt }));
  return {
    body: {
      ...(content !== undefined && { content: unmarked(content) }),
      embeds: notice ? [{ description: unmarked(notice), color: NOTICE_COLOUR }] : [],
      ...(!keepsRows && { components: [...rows] }),
      ...(attachments && { attachments }),
      allowed_mentions: { parse: [], users: [...ping] },
    },
    files: files.map(({ name, contentType, data }) => ({ name, contentType, data })),
  };
}

/** The request for a new message. Unless it is ephemeral or pings someone, it is sent silently. */
export function newMessageOf(post: Post, isEphemeral: boolean): Payload {
  const { body, files } = editOf({ ...post, keepsRows: false });
  const quiet = (post.ping ?? []).length === 0 ? MessageFlags.SuppressNotifications : 0;
  return { body: { ...body, flags: isEphemeral ? MessageFlags.Ephemeral : quiet }, files };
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
export async function withFallback<T>(post: Post, send: (post: Post) => Promise<T>): Promise<T> {
  try {
    return await send(post);
  } catch (error) {
    const { plain, files = [], content = '' } = post;
    if (plain && files.length > 0 && errorCode(error) !== null && !hasCode(error, ...NOT_ABOUT_FILES)) {
      return withFallback({ ...post, content: plain(), files: [] }, send);
    }
    // Without the names, the colour beside each one still tells the captains apart.
    const nameless = content.replaceAll(/\ue000.*?\ue001|<@\d+>/g, '⚓');
    if (nameless !== content && hasCode(error, Code.MessageWasBlockedByAutomaticModeration)) {
      return send({ ...post, content: nameless, ping: [] });
    }
    throw error;
  }
}

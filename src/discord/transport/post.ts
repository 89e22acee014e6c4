import {
  type APIActionRowComponent,
  type APIComponentInMessageActionRow,
  RESTJSONErrorCodes as Code,
  MessageFlags,
  type RawFile,
  type RESTPostAPIChannelMessageJSONBody,
} from 'discord.js';
import { errorCode, hasCode } from './api.js';

export type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

export interface Upload {
  readonly name: string;
  readonly contentType: string;
  readonly data: Buffer;
  readonly alt: string;
}

interface Parts {
  /** Left out, an edit keeps the text. */
  readonly content?: string;
  /** Shown under the picture, where a phone keeps it in sight of the buttons. */
  readonly notice?: string | undefined;
  readonly rows?: readonly Row[];
  readonly files?: readonly Upload[];
  /** An edit leaves these as they are. */
  readonly keepsRows?: boolean;
  readonly keepsFiles?: boolean;
  /** The only mentions that notify anyone. */
  readonly ping?: readonly string[];
  /** The text for where Discord refuses the files. */
  readonly plain?: () => string;
}

/** A message whose audience is still to be said. One that has an audience cannot be given another. */
export type Draft = Parts & { readonly audience?: never };

/** For a whole chat. Built from what spectators may know, in the chat's language. */
export type PublicPost = Parts & { readonly audience: 'public' };

/** For one reader, in their language. It may show their fleet. */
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

/** For an edit. `kept` are the files that the message has, which an answer to a press must name or lose. */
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

/** For a new message. A lasting one is silent unless it is meant to notify someone. */
export function newMessageOf(post: Post, isEphemeral: boolean): Payload {
  const { body, files } = editOf({ ...post, keepsRows: false });
  const quiet = (post.ping ?? []).length === 0 ? MessageFlags.SuppressNotifications : 0;
  return { body: { ...body, flags: isEphemeral ? MessageFlags.Ephemeral : quiet }, files };
}

/** Refusals that are about where a message was going. Any other may be about its files. */
const WRONG_PLACE = [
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

/** Sends `post`, and again in a form that Discord may accept where it refused the last. */
export async function withFallback<T>(post: Post, send: (post: Post) => Promise<T>): Promise<T> {
  try {
    return await send(post);
  } catch (error) {
    const { plain, files = [], content = '' } = post;
    if (plain && files.length > 0 && errorCode(error) !== null && !hasCode(error, ...WRONG_PLACE)) {
      return withFallback({ ...post, content: plain(), files: [] }, send);
    }
    // The fleets' colours still say who is who.
    const nameless = content.replaceAll(/\ue000.*?\ue001|<@\d+>/g, '⚓');
    if (nameless !== content && hasCode(error, Code.MessageWasBlockedByAutomaticModeration)) {
      return send({ ...post, content: nameless, ping: [] });
    }
    throw error;
  }
}

import {
  type APIActionRowComponent,
  type APIComponentInMessageActionRow,
  MessageFlags,
  type RawFile,
  RESTJSONErrorCodes,
  type RESTPostAPIChannelMessageJSONBody,
} from 'discord.js';
import { hasCode } from './api.js';

export type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

export interface Upload {
  readonly name: string;
  readonly contentType: string;
  readonly data: Buffer;
  readonly alt: string;
}

/** A message to send, or what an edit makes of one. */
export interface Post {
  /** Left out, an edit changes only the rows. */
  readonly content?: string;
  readonly rows?: readonly Row[];
  /** An edit leaves the rows as they are. */
  readonly keepsRows?: boolean;
  readonly files?: readonly Upload[];
  /** The only mentions that notify anyone. */
  readonly ping?: readonly string[];
  /** The same without uploads, for where Discord refuses them. */
  readonly plain?: () => Post;
}

export const MAX_CONTENT = 2000;

export interface Payload {
  readonly body: RESTPostAPIChannelMessageJSONBody;
  readonly files: RawFile[];
}

export function payloadOf(
  { content, rows = [], keepsRows, files = [], ping = [] }: Post,
  ephemeral = false,
): Payload {
  return {
    body: {
      ...(!keepsRows && { components: [...rows] }),
      allowed_mentions: { parse: [], users: [...ping] },
      ...(ephemeral && { flags: MessageFlags.Ephemeral }),
      ...(content !== undefined && {
        content,
        attachments: files.map(({ name, alt }, id) => ({ id, filename: name, description: alt })),
      }),
    },
    files: files.map(({ name, contentType, data }) => ({ name, contentType, data })),
  };
}

/** Sends `post`, or once more in a form that Discord may accept where it refused the first. */
export async function withFallback<T>(post: Post, send: (post: Post) => Promise<T>): Promise<T> {
  const {
    MissingPermissions,
    RequestEntityTooLarge,
    FileUploadedExceedsMaximumSize,
    MessageWasBlockedByAutomaticModeration,
  } = RESTJSONErrorCodes;
  try {
    return await send(post);
  } catch (error) {
    if (
      post.plain &&
      hasCode(error, MissingPermissions, RequestEntityTooLarge, FileUploadedExceedsMaximumSize)
    ) {
      return send(post.plain());
    }
    if (post.content && hasCode(error, MessageWasBlockedByAutomaticModeration)) {
      // Names reach a message only as mentions. The fleets' colours still say who is who.
      return send({ ...post, content: post.content.replaceAll(/<@\d+>/g, '⚓'), ping: [] });
    }
    throw error;
  }
}

import type { Row } from '../checks/components.js';
import type { Draft, Embed } from '../checks/message-body.js';
import { reject } from '../checks/rejection.js';

const UPLOADED = 'attachment://';
/** Shaped like Discord's addresses, on a host that cannot exist. */
const CDN = 'https://cdn.invalid/attachments/';

export interface Attachment {
  id: string;
  name: string;
  /** The alt text. */
  description: string | undefined;
  size: number;
  /** Kept only with the `history` setting. */
  bytes: Buffer | undefined;
}

/** What a message shows. Never changed in place, so an older version can be held on to. */
export interface Contents {
  readonly content: string;
  readonly embeds: Embed[];
  readonly rows: Row[];
  readonly files: Attachment[];
}

export const BLANK: Contents = { content: '', embeds: [], rows: [], files: [] };

/** The names of the uploaded files that embeds show. */
function embeddedFiles(embeds: Embed[]): string[] {
  return embeds
    .flatMap((embed) => [embed.image?.url, embed.thumbnail?.url])
    .flatMap((url) => (url?.startsWith(UPLOADED) ? url.slice(UPLOADED.length) : []));
}

function withPictures(embeds: Embed[], relink: (url: string) => string): Embed[] {
  return embeds.map(({ image, thumbnail, ...rest }) => ({
    ...rest,
    ...(image && { image: { url: relink(image.url) } }),
    ...(thumbnail && { thumbnail: { url: relink(thumbnail.url) } }),
  }));
}

/** As Discord reports them: a file that an embed shows is only an address there, and no attachment. */
export function contentsJson(
  { content, embeds, rows, files }: Contents,
  channelId: string,
  isLost = false,
): object {
  const urlOf = ({ id, name }: Attachment): string => `${CDN}${channelId}/${id}/${name}`;
  const embedded = embeddedFiles(embeds);
  return {
    content,
    components: rows,
    embeds: withPictures(embeds, (url) => {
      const file = files.find(({ name }) => url === UPLOADED + name);
      return file ? urlOf(file) : url;
    }),
    attachments: files
      .filter(({ name }) => !embedded.includes(name))
      .map((it) => ({
        id: it.id,
        filename: it.name,
        size: isLost ? 0 : it.size,
        description: it.description,
        url: urlOf(it),
      })),
  };
}

/** An embed sent back as it was read still shows the message's own file. */
function asUploaded(url: string): string {
  return url.startsWith(CDN) ? UPLOADED + url.split('/').at(-1) : url;
}

/** Applies a draft as Discord does: a field left out stays, and null clears it. */
export function revise(old: Contents, draft: Draft, nextId: () => string): Contents {
  const next = {
    content: draft.content === undefined ? old.content : (draft.content ?? '').trim(),
    embeds: draft.embeds === undefined ? old.embeds : withPictures(draft.embeds ?? [], asUploaded),
    rows: draft.components === undefined ? old.rows : (draft.components ?? []),
    files: reviseFiles(old.files, draft, nextId),
  };
  if (Object.values(next).every((part) => part.length === 0)) reject('empty-message', 'empty message');
  if (next.files.length > 10) reject('invalid-body', 'more than 10 files');
  const dangling = embeddedFiles(next.embeds).find((name) => !next.files.some((file) => file.name === name));
  if (dangling) reject('invalid-body', `${UPLOADED}${dangling} names no file of the message`);
  return next;
}

/** Uploads are appended, unless `attachments` is sent: that lists everything to keep, old and new. */
function reviseFiles(old: Attachment[], { attachments, uploads }: Draft, nextId: () => string): Attachment[] {
  const listed = attachments === undefined ? [...old, ...uploads] : (attachments ?? []);
  const unlisted = uploads.find((upload) => !listed.some(({ id }) => id === upload.id));
  if (unlisted) reject('invalid-body', `${unlisted.name} is uploaded but not listed in attachments`);
  return listed.map(({ id }) => {
    const upload = uploads.find((it) => it.id === id);
    if (!upload) return old.find((it) => it.id === id) ?? unknownAttachment(id);
    const details = attachments?.find((it) => it.id === id);
    const name = details?.filename ?? upload.name;
    return { ...upload, id: nextId(), name, description: details?.description ?? undefined };
  });
}

/** A real id may have been replaced by an edit that raced this one, which is no bug. */
function unknownAttachment(id: string): never {
  return reject('invalid-body', /^\d{17,}$/.test(id) ? undefined : `unknown attachment ${id}`);
}

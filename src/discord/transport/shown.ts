import { LRUCache } from 'lru-cache';
import type { Log } from '../../host/log.js';
import { errorCode } from './failures.js';
import {
  fingerprint,
  keyOf,
  type Payload,
  type Post,
  payloadOf,
  withFallback,
  withoutFiles,
} from './post.js';

/** How long after we gave up on an edit Discord is assumed to be able to apply it still. */
export const IN_DOUBT_FOR = 10_000;

/** A file that is on a message, as a press on that message reports it. */
export interface Attached {
  readonly id: string;
  readonly alt: string;
}

/** The last post that was written to a message. */
interface Written {
  readonly fingerprint: string;
  readonly filesKey: string | undefined;
  /** A key for the alt text of the files. It is null if Discord refused them, so that the post went as text. */
  readonly altKey: string | null;
}

/**
 * Turns posts into requests, and remembers what each message then shows. So a post always says all that its
 * message is to show, and yet a picture is uploaded only when it has changed.
 */
export class Shown {
  readonly #written = new LRUCache<string, Written>({ max: 10_000 });
  /** Until when an unanswered edit may yet change each message. */
  readonly #inDoubtUntil = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    private readonly now: () => Date,
    private readonly log: Log,
  ) {}

  /** Whether a message is known to show this post. */
  has(messageId: string, post: Post): boolean {
    return this.#written.get(messageId)?.fingerprint === fingerprint(post);
  }

  /** Writes a new message. */
  async create<T extends { readonly id: string }>(
    post: Post,
    send: (payload: Payload) => Promise<T>,
  ): Promise<T> {
    const { answer, altKey } = await uploading(this.log, post, send);
    this.#note(answer.id, post, altKey);
    return answer;
  }

  /**
   * Edits a message. `send` must call `onUnanswered` for each attempt that gets no answer. `attached` is for
   * the first response to a press, which drops every file that it does not list.
   */
  async edit(
    messageId: string,
    post: Post,
    send: (payload: Payload, onUnanswered: () => void) => Promise<unknown>,
    attached?: readonly Attached[],
  ): Promise<void> {
    const attempt = (payload: Payload): Promise<unknown> =>
      send(payload, () => {
        this.#written.delete(messageId);
        this.#inDoubtUntil.set(messageId, this.now().getTime() + IN_DOUBT_FOR);
        post.onUnanswered?.();
      });
    const before = this.#written.get(messageId);
    const sameFiles = post.files?.key && before?.filesKey === post.files.key ? before : null;
    // A press can report files that an edit has replaced since. Their alt text tells them apart.
    const hasFiles = sameFiles?.altKey && (!attached || altKeyOf(attached) === sameFiles.altKey);
    try {
      if (hasFiles) {
        const kept = attached && { attachments: attached.map(({ id }) => ({ id })) };
        await withFallback(this.log, { ...post, files: undefined }, (form) =>
          attempt({ body: { ...payloadOf(form, null).body, ...kept }, files: [] }),
        );
        this.#note(messageId, post, sameFiles.altKey);
      } else {
        const form = sameFiles?.altKey === null ? withoutFiles(post) : post;
        const { altKey } = await uploading(this.log, form, attempt);
        this.#note(messageId, post, altKey);
      }
    } catch (error) {
      if (errorCode(error) === null) this.#written.delete(messageId);
      throw error;
    }
  }

  #note(messageId: string, post: Post, altKey: string | null): void {
    if (this.now().getTime() < (this.#inDoubtUntil.get(messageId) ?? 0)) return;
    this.#written.set(messageId, { fingerprint: fingerprint(post), filesKey: post.files?.key, altKey });
  }
}

function altKeyOf(files: readonly { readonly alt: string }[]): string {
  return keyOf(files.map(({ alt }) => alt));
}

function uploading<T>(
  log: Log,
  post: Post,
  send: (payload: Payload) => Promise<T>,
): Promise<{ answer: T; altKey: string | null }> {
  return withFallback(log, post, async (form) => {
    const uploads = await form.files?.draw();
    return { answer: await send(payloadOf(form, uploads ?? [])), altKey: uploads ? altKeyOf(uploads) : null };
  });
}

import type { Picture } from '../../render/index.js';
import { type Draft, type Files, keyOf, MAX_CONTENT } from '../transport/post.js';
import { clip } from './text.js';

/** A picture as a message's one file. */
export function attached({ png, alt }: Picture, name: string): Files {
  return { draw: async () => [{ name, contentType: 'image/png', data: png, alt }] };
}

/** The picture that `draw` makes of `args`. It is not drawn for a message that has it already. */
export function drawing<Args extends readonly unknown[]>(
  name: string,
  draw: (...args: Args) => Promise<Picture>,
  ...args: Args
): Files {
  return { key: keyOf([draw.name, args]), draw: async () => attached(await draw(...args), name).draw() };
}

/**
 * A message that shows a board as a picture. It uses `inWords` instead if there is no picture or Discord
 * refuses the upload.
 */
export function pictured(files: Files | false, text: string, inWords: () => string): Draft {
  const plain = (): string => clip(inWords(), MAX_CONTENT);
  return files ? { content: clip(text, MAX_CONTENT), files, plain } : { content: plain() };
}

import type { Picture } from '../../render/index.js';
import { type Draft, MAX_CONTENT, type Upload } from '../transport/post.js';
import { clip } from './text.js';

export function upload({ png, alt }: Picture, name: string): Upload {
  return { name, contentType: 'image/png', data: png, alt };
}

/**
 * A message that shows a board as a picture. It uses `inWords` instead if `draw` is null or Discord refuses
 * the upload.
 */
export async function pictured(
  draw: (() => Promise<Picture>) | null,
  text: string,
  inWords: () => string,
  others: readonly Upload[] = [],
): Promise<Draft> {
  const plain = (): string => clip(inWords(), MAX_CONTENT);
  if (!draw) return { content: plain() };
  return { content: clip(text, MAX_CONTENT), files: [upload(await draw(), 'board.png'), ...others], plain };
}

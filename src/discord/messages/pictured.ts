import type { View } from '../../game/view.js';
import { wordsIn } from '../../locales/words.js';
import { boardText, type Caption, type Picture } from '../../render/index.js';
import { MAX_CONTENT, type Post, type Upload } from '../transport/post.js';
import { clip, lines } from './components.js';

/** The most that a board in words takes, with its line break. */
const BOARD_TEXT = 1201;

export const CAPTION: Caption = {
  names: [
    { name: 'Blue', username: null },
    { name: 'Orange', username: null },
  ],
  t: wordsIn(null),
};

export function upload({ png, alt }: Picture, name: string): Upload {
  return { name, contentType: 'image/png', data: png, alt };
}

/**
 * A message with a board: drawn by `draw` or, without it, in words. `text` is told how many
 * characters it has room for.
 */
export async function pictured(
  view: View,
  draw: (() => Promise<Picture>) | null,
  text: (room: number) => string,
  rest: Pick<Post, 'rows' | 'ping' | 'files'>,
): Promise<Post> {
  const plain = (): Post => {
    const room = MAX_CONTENT - BOARD_TEXT;
    return { ...rest, content: lines(clip(text(room), room), boardText(view, CAPTION)), files: [] };
  };
  if (!draw) return plain();
  const files = [upload(await draw(), 'board.png'), ...(rest.files ?? [])];
  return { ...rest, content: clip(text(MAX_CONTENT), MAX_CONTENT), files, plain };
}

import { TimestampStyles, time } from '@discordjs/builders';
import { MAX_CONTENT } from '../transport/post.js';

export type Line = string | false | null | undefined;

export function lines(...parts: readonly Line[]): string {
  return parts.filter(Boolean).join('\n');
}

/** Joins facts on one line, with dots between them. */
export function dotted(...parts: readonly Line[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** Joins sentences on one line. */
export function sentences(...parts: readonly Line[]): string {
  return parts.filter(Boolean).join(' ');
}

export function small(text: Line): Line {
  return text && `-# ${text}`;
}

/** A timestamp that each reader's Discord shows in their language, as in "in 5 minutes". */
export function relative(date: Date): string {
  return time(date, TimestampStyles.RelativeTime);
}

export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

const GRAPHEMES = new Intl.Segmenter();
const DOUBLE_WIDTH =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff01-\uff60MW@]|\ufe0f/u;
const BROAD = /[\p{Lu}\dmw#]/u;
const NARROW = /[ ·.,'ijlI]/;

function lettersOf(text: string): string[] {
  return Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);
}

/** An estimate of how wide Discord shows the text, where an ordinary small letter is one column. */
export function columnsOf(text: string): number {
  const widthOf = (letter: string): number =>
    DOUBLE_WIDTH.test(letter) ? 2 : NARROW.test(letter) ? 0.5 : BROAD.test(letter) ? 1.4 : 1;
  return lettersOf(text).reduce((sum, letter) => sum + widthOf(letter), 0);
}

/** The text, cut short with an ellipsis if it is wider than `columns`. */
export function narrowed(text: string, columns: number): string {
  if (columnsOf(text) <= columns) return text;
  // An ellipsis is as wide as two letters.
  let left = columns - 2;
  const kept = lettersOf(text).filter((letter) => {
    left -= columnsOf(letter);
    return left >= 0;
  });
  return `${kept.join('').trimEnd()}…`;
}

/** The first lines of `list` that fit in one message, leaving `reserved` characters for its other text. */
export function fitting(list: readonly string[], reserved: number): string[] {
  let length = reserved;
  return list.filter((line) => {
    length += line.length + 1;
    return length <= MAX_CONTENT;
  });
}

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

/** The first lines of `list` that fit in one message, leaving `reserved` characters for its other text. */
export function fitting(list: readonly string[], reserved: number): string[] {
  let length = reserved;
  return list.filter((line) => {
    length += line.length + 1;
    return length <= MAX_CONTENT;
  });
}

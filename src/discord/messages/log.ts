import { momentsOf } from '../../game/moments.js';
import type { Posted } from '../../service/service.js';
import type { Table } from '../../service/table.js';
import { MAX_CONTENT, type Post, type Upload } from '../transport/post.js';
import { CARD, REPORT } from '../words/match.js';
import { clip, lines } from './components.js';

/** More lines than this are better read in a file. */
const MAX_LINES = 24;

/** A line for each of the volleys from `from` up to `to`. */
export function volleyLines(table: Table, from: number, to?: number): string[] {
  const { rules, volleys } = table.spectate();
  const moments = momentsOf(rules, volleys);
  return volleys
    .slice(from, to)
    .map((volley, index) => REPORT.volley(table, volley, moments[from + index] ?? null));
}

export function fitsIn(log: readonly string[], room: number): boolean {
  return log.length <= MAX_LINES && log.join('\n').length <= room;
}

/** The whole log or, if that is too long, its last lines. */
export function shortened(log: readonly string[], room: number): string[] {
  if (fitsIn(log, room)) return [...log];
  const tail = log.slice(-3).map((line) => clip(line, Math.floor(room / (Math.min(log.length, 3) + 0.5))));
  return log.length > tail.length ? [REPORT.earlier(log.length - tail.length), ...tail] : tail;
}

export function logFile(table: Table): Upload {
  const { rules, volleys } = table.spectate();
  const text = volleys.map((volley, index) => `${REPORT.logLine(rules, volley, index)}\n`).join('');
  return { name: 'battle-log.txt', contentType: 'text/plain', data: Buffer.from(text), alt: REPORT.logAlt };
}

/** What a live message shrinks to once there is a newer one, in `channelId`. */
export function collapsed(table: Table, old: Posted, channelId: string): Post {
  if (old.phase !== 'battle') {
    return { content: lines(CARD.line(table), channelId === old.messageId && CARD.inThread(channelId)) };
  }
  if (old.from < old.to)
    return { content: lines(...shortened(volleyLines(table, old.from, old.to), MAX_CONTENT)) };
  return { content: old.to === 0 && !old.reminder ? REPORT.opening(table) : REPORT.reminded };
}

import type { Table } from '../../service/table.js';
import type { Post } from '../transport/post.js';
import { summary } from '../words/match.js';
import { MATCHES } from '../words/settings.js';
import { fitting, lines } from './components.js';

/** For the line that counts what was left out. */
const RESERVED = 40;

export function matchList(own: readonly Table[], others: readonly Table[], viewerId: string): Post {
  const section = (heading: string, tables: readonly Table[]): string[] =>
    tables.map((table, index) => lines(index === 0 && heading, `- ${summary(table, viewerId)}`));
  const all = [...section(MATCHES.own, own), ...section(MATCHES.others, others)];
  if (all.length === 0) return { content: MATCHES.none };
  const shown = fitting(all, RESERVED);
  return { content: lines(...shown, shown.length < all.length && MATCHES.more(all.length - shown.length)) };
}

import type { Words } from '../../locales/words.js';
import {
  ALL_TIME,
  type Duellist,
  type Hunter,
  type Named,
  type Page,
} from '../../service/competition/leaderboard.js';
import { LADDER } from '../../service/competition/seasons.js';
import { escaped, personName } from '../parts/names.js';
import { dotted, lines, small } from '../parts/text.js';

export const BOARDS = ['duels', 'solo', 'daily'] as const;
export type BoardName = (typeof BOARDS)[number];

/** A month's name, as in `December 2026`. */
export function monthName(t: Words, month: string): string {
  return new Date(`${month}-01`).toLocaleDateString(t.language, {
    month: 'long',
    year: 'numeric',
    timeZone: 'UTC',
  });
}

/** One row of a leaderboard. The figure that decides the order comes first, in bold. */
export function rankLine(t: Words, row: Named<Duellist | Hunter>): string {
  const who = `**#${row.rank}** ${escaped(personName(t, row.name))}`;
  if (!('rating' in row)) {
    const { shots, misses, streak } = row;
    const score = misses === null ? t('ranks.shots', { shots }) : t('ranks.misses', { misses });
    return dotted(who, score, streak > 1 && t('ranks.streak', { streak }));
  }
  const [score, rating] = [row.score, Math.round(row.rating)];
  const figures =
    row.period === ALL_TIME
      ? t('ranks.score', { score, rating, deduction: rating - score })
      : t('ranks.points', row);
  return dotted(who, figures, t('ranks.record', row));
}

export function leaderboardText(
  t: Words,
  { rows, own, page, pages }: Page<Duellist | Hunter>,
  board: BoardName,
  period: string,
): string {
  const isSeason = board === 'duels' && period !== ALL_TIME;
  const title = isSeason
    ? t('ranks.title.season', { month: monthName(t, period) })
    : t(`ranks.title.${board}`);
  if (rows.length === 0) return lines(title, t('ranks.empty'));
  const isOnPage = rows.some(({ captainId }) => captainId === own?.captainId);
  return lines(
    title,
    ...rows.map((row) => rankLine(t, row)),
    own && t('ranks.own', { rank: isOnPage ? `**#${own.rank}**` : rankLine(t, own) }),
    pages > 1 && small(t('ranks.page', { page: page + 1, pages })),
    board === 'duels' && small(isSeason ? t('ranks.ladderKey', LADDER) : t('ranks.key')),
  );
}

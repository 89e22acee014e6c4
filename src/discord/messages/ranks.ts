import type { Words } from '../../locales/words.js';
import {
  ALL_TIME,
  type Duellist,
  type Entry,
  type Named,
  type Page,
} from '../../service/competition/leaderboard.js';
import { SETTLED } from '../../service/competition/ratings.js';
import { LADDER } from '../../service/competition/seasons.js';
import { escaped, personName } from '../parts/names.js';
import { columnsOf, dotted, type Line, lines, narrowed, small } from '../parts/text.js';

export const BOARDS = ['duels', 'solo', 'daily'] as const;
export type BoardName = (typeof BOARDS)[number];

const MEDALS = ['🥇', '🥈', '🥉'];

/** About how many letters fit on one line of a message on a phone. */
const PHONE_COLUMNS = 38;
const SHORTEST_NAME = 8;

export function medalFor(rank: number): string {
  return MEDALS[rank - 1] ?? '';
}

/** A month's name, as in `December 2026`. */
export function monthName(t: Words, month: string): string {
  return new Date(`${month}-01`).toLocaleDateString(t.language, {
    month: 'long',
    year: 'numeric',
    timeZone: 'UTC',
  });
}

export function ratingOf({ rating, unsettled }: Duellist): string {
  return `${Math.round(rating)}${unsettled ? '?' : ''}`;
}

/** The line that explains the question mark, if any of these rows has one. */
export function unsettledKey(t: Words, rows: readonly (Entry | null)[]): Line {
  return rows.some((row) => row && 'rating' in row && row.unsettled) && small(t('ranks.unsettled', SETTLED));
}

/** A score such as `2 under par`, from the misses less the par. */
export function againstPar(t: Words, overPar: number): string {
  return overPar === 0
    ? t('par.level')
    : t(overPar < 0 ? 'par.under' : 'par.over', { by: Math.abs(overPar) });
}

/** The figure that decides a row's rank, in bold, and then its record or streak. */
export function figuresOf(t: Words, row: Entry): string {
  if ('rating' in row) {
    const score = row.period === ALL_TIME ? `**${ratingOf(row)}**` : t('ranks.points', row);
    return dotted(score, `${row.wins}–${row.losses}`);
  }
  if ('daysWon' in row) return dotted(t('ranks.daysWon', row), againstPar(t, row.overPar));
  const { shots, overPar, streak } = row;
  const score = overPar === null ? t('ranks.shots', { shots }) : `**${againstPar(t, overPar)}**`;
  return dotted(score, streak > 1 && t('ranks.streak', { streak }));
}

/** One row of a leaderboard. A long name is cut short, so that the row fits one line on a phone. */
export function rankLine(t: Words, row: Named<Entry>, columns = PHONE_COLUMNS): string {
  const line = (name: string): string => dotted(`**#${row.rank}** ${name}`, figuresOf(t, row));
  const room = Math.max(SHORTEST_NAME, columns - columnsOf(line('').replaceAll('*', '')));
  return line(escaped(narrowed(personName(t, row.name), room)));
}

export function leaderboardText(
  t: Words,
  { rows, own, page, pages }: Page<Entry>,
  board: BoardName,
  period: string,
): string {
  const isSeason = period !== ALL_TIME;
  const title = isSeason
    ? t(board === 'daily' ? 'ranks.title.month' : 'ranks.title.season', { month: monthName(t, period) })
    : t(`ranks.title.${board}`);
  if (rows.length === 0) return lines(title, t('ranks.empty'));
  const ownColumns = PHONE_COLUMNS - columnsOf(t('ranks.own', { rank: '' }));
  const isOnPage = rows.some(({ captainId }) => captainId === own?.captainId);
  return lines(
    title,
    ...rows.map((row) => rankLine(t, row)),
    own && t('ranks.own', { rank: isOnPage ? `**#${own.rank}**` : rankLine(t, own, ownColumns) }),
    pages > 1 && small(t('ranks.page', { page: page + 1, pages })),
    board === 'duels' && small(isSeason ? t('ranks.ladderKey', LADDER) : t('ranks.key')),
    board === 'daily' && isSeason && small(t('ranks.monthKey')),
    unsettledKey(t, [...rows, own]),
  );
}

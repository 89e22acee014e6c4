import type { Board, Duellist, Hunter, Page, Period, Ranked } from '../../service/leaderboard.js';
import { customId } from '../custom-id.js';
import type { Post } from '../transport/post.js';
import { LABELS } from '../words/labels.js';
import { LEADERBOARD } from '../words/leaderboard.js';
import { buttonRows, lines } from './components.js';

export function leaderboardMessage(
  { rows, own, page, pages }: Page<Duellist | Hunter>,
  board: Board,
  period: Period,
): Post {
  const title = LEADERBOARD.title(board, period);
  if (rows.length === 0) return { content: lines(title, LEADERBOARD.empty[board]) };
  const line = (row: Ranked<Duellist | Hunter>): string =>
    'rating' in row ? LEADERBOARD.duellist(row) : LEADERBOARD.hunter(row);
  const turners = buttonRows(
    { id: customId('ranks', board, period, page - 1), label: LABELS.previous, disabled: page === 0 },
    { id: customId('ranks', board, period, page + 1), label: LABELS.next, disabled: page === pages - 1 },
  );
  return {
    content: lines(
      title,
      ...rows.map(line),
      own && LEADERBOARD.own(rows.some(({ rank }) => rank === own.rank) ? `**#${own.rank}**` : line(own)),
      pages > 1 && LEADERBOARD.page(page, pages),
      board === 'duels' && LEADERBOARD.key,
    ),
    rows: pages > 1 ? turners : [],
  };
}

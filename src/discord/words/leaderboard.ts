import type { Board, Duellist, Hunter, Period, Ranked } from '../../service/leaderboard.js';
import { counted } from '../../words/game.js';
import { mention } from './captains.js';
import { rating, small } from './match.js';

function place({ rank, captainId }: Ranked<{ captainId: string }>): string {
  return `**#${rank}** ${mention(captainId)}`;
}

export const LEADERBOARD = {
  title: (board: Board, period: Period): string => {
    const names = {
      duels: period === 'all' ? 'duels, all time' : 'duels, this month',
      solo: 'best solo hunts',
      daily: "today's daily hunt",
    };
    return `🏆 **Leaderboard: ${names[board]}**`;
  },
  empty: {
    duels: 'No rated match has been finished yet. Be the first: `/challenge`.',
    solo: 'Nobody has finished a ranked hunt yet. Be the first: `/solo`.',
    daily: "Nobody has finished today's hunt yet. Be the first: `/daily`.",
  },
  duellist: (row: Ranked<Duellist>): string =>
    `${place(row)} · **${rating(row.rating, row.provisional)}** · ${counted(row.wins, 'win')}, ${counted(row.losses, 'loss', 'losses')}`,
  hunter: (row: Ranked<Hunter>): string =>
    `${place(row)} · **${counted(row.shots, 'shot')}**${row.streak > 1 ? ` · 🔥 ${row.streak} days` : ''}`,
  own: (line: string): string => `Your rank: ${line}`,
  page: (page: number, pages: number): string => small(`Page ${page + 1} of ${pages}`),
  key: small('A rating ranks higher the surer it is. ? marks a provisional one.'),
};

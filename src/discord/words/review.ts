import { cellName } from '../../game/cell.js';
import type { Seat } from '../../game/seat.js';
import type { CaptainReview, Judged } from '../../review/index.js';
import type { Table } from '../../service/table.js';
import { counted, MODE_NAMES } from '../../words/game.js';
import { flagged, pairing } from './captains.js';
import { small } from './match.js';

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

function judged({ cell, number, chance, hit }: Judged): string {
  return `**${cellName(cell)}** (shot ${number}), a ${percent(chance)} chance that ${hit ? 'hit' : 'missed'}`;
}

function luck(hits: number): string {
  const size = Math.abs(hits).toFixed(1);
  return size === '0.0'
    ? 'just as many hits as expected'
    : `**${size}** ${hits > 0 ? 'more' : 'fewer'} hits than expected`;
}

export const REVIEW = {
  title: '🔍 **Skill or luck?**',
  captain: (table: Table, seat: Seat, review: CaptainReview): string[] => [
    `${flagged(table, seat)}: ${counted(review.hits, 'hit')} in ${counted(review.shots, 'shot')}`,
    `- Aim: **${percent(review.aim)}**, where the best was ${percent(review.bestAim)}`,
    `- Luck: ${luck(review.luck)}`,
    `- Best shot: ${judged(review.best)}`,
    ...(review.worst
      ? [`- Worst shot: ${judged(review.worst)}; ${percent(review.worst.bestChance)} was on offer`]
      : []),
  ],
  key: small('Aim is the average hit chance of the cells chosen, from what the captain knew at the time.'),
};

export const REPLAY = {
  title: (table: Table): string => `🎞️ **Replay:** ${pairing(table)} · ${MODE_NAMES[table.rules.mode]}`,
  suggestion: (table: Table, first: string, second: string): string =>
    `${table.changedAt.toISOString().slice(0, 16).replace('T', ' ')} UTC · ${MODE_NAMES[table.rules.mode]} · ${first} vs ${second}`,
  none: 'No finished match was found. Pick one from the suggestions, or play one with `/challenge`.',
  notOver: 'A replay or review exists only once a match is over, and only if a shot was fired.',
  busy: 'Several replays are being made just now. Try again in a few seconds.',
  needsFiles: 'I need **Attach Files** in this channel to show a replay. A moderator can allow it.',
  tooLarge: 'Discord would not take the replay here.',
};

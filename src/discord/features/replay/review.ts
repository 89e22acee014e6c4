import { cellName } from '../../../game/cell.js';
import { SEATS } from '../../../game/seat.js';
import type { Words } from '../../../locales/words.js';
import type { CaptainReview, Judged, Review } from '../../../review/index.js';
import type { PublicMatch } from '../../../service/handle.js';
import { flagged, numberOf } from '../../parts/names.js';
import { dotted, lines, small } from '../../parts/text.js';

function shotOf({ cell, number, chance, bestChance }: Judged): {
  cell: string;
  number: number;
  chance: number;
  best: number;
} {
  return { cell: cellName(cell), number, chance, best: bestChance };
}

function captainLines(
  t: Words,
  name: string,
  { hits, shots, aim, bestAim, luck, best, worst }: CaptainReview,
): string {
  const size = Number(Math.abs(luck).toFixed(1));
  const details = [
    t('review.aim', { aim, best: bestAim }),
    size === 0 ? t('review.even') : t(luck > 0 ? 'review.lucky' : 'review.unlucky', { size }),
    t(best.hit ? 'review.bestHit' : 'review.bestMiss', shotOf(best)),
    worst && t('review.worst', shotOf(worst)),
  ];
  return lines(t('review.captain', { name, hits, shots }), ...details.map((line) => line && `- ${line}`));
}

export function reviewText(t: Words, match: PublicMatch, review: Review): string {
  const captains = SEATS.map(
    (seat) => review[seat] && captainLines(t, flagged(t, match, seat), review[seat]),
  );
  return lines(dotted(t('review.title'), `**${numberOf(match)}**`), ...captains, small(t('review.key')));
}

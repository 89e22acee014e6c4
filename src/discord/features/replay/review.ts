import { cellName } from '../../../game/cell.js';
import { SEATS } from '../../../game/seat.js';
import type { Arguments } from '../../../locales/generated/arguments.js';
import type { Words } from '../../../locales/words.js';
import type { CaptainReview, Judged, Review } from '../../../review/index.js';
import { isHunt, type PublicMatch } from '../../../service/handle.js';
import { flagged, huntName, numberOf } from '../../parts/names.js';
import { dotted, lines, small } from '../../parts/text.js';

/** A review counts shots or, where there are weapons, moves. */
const WORDING = {
  shots: {
    captain: 'review.captain',
    hit: 'review.bestHit',
    miss: 'review.bestMiss',
    worst: 'review.worst',
    key: 'review.key',
  },
  moves: {
    captain: 'review.captainMoves',
    hit: 'review.bestHitMove',
    miss: 'review.bestMissMove',
    worst: 'review.worstMove',
    key: 'review.keyMoves',
  },
} as const;

type Wording = (typeof WORDING)[keyof typeof WORDING];

function shotOf(t: Words, shot: Judged): Arguments['review.worst'][0] {
  const { cell, weapon, number, chance, bestChance } = shot;
  const aim = cellName(cell);
  const move = weapon ? t('review.weaponAt', { weapon: t(`weapon.${weapon}`), cell: aim }) : aim;
  return { cell: move, number, chance, best: bestChance };
}

function captainLines(
  t: Words,
  wording: Wording,
  name: string,
  { hits, shots, aim, bestAim, luck, best, worst }: CaptainReview,
): string {
  const size = Number(Math.abs(luck).toFixed(1));
  const details = [
    t('review.aim', { aim, best: bestAim }),
    size === 0 ? t('review.even') : t(luck > 0 ? 'review.lucky' : 'review.unlucky', { size }),
    t(best.hit ? wording.hit : wording.miss, shotOf(t, best)),
    worst && t(wording.worst, shotOf(t, worst)),
  ];
  return lines(t(wording.captain, { name, hits, shots }), ...details.map((line) => line && `- ${line}`));
}

export function reviewText(t: Words, match: PublicMatch, review: Review): string {
  const wording = match.rules.weapons ? WORDING.moves : WORDING.shots;
  const subject = isHunt(match) ? huntName(t, match) : `**${numberOf(match)}**`;
  const captains = SEATS.map(
    (seat) => review[seat] && captainLines(t, wording, flagged(t, match, seat), review[seat]),
  );
  return lines(dotted(t('review.title'), subject), ...captains, small(t(wording.key)));
}

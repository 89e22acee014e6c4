import { other } from '../../game/seat.js';
import type { Words } from '../../locales/words.js';
import type { PublicMatch } from '../../service/handle.js';
import type { Aftermath } from '../../service/service.js';
import { linkIn, nameOf } from '../parts/names.js';
import { lines, sentences } from '../parts/text.js';

/** What a match's ending means in its tournament, with a link to the tournament's card. */
export function aftermathLine(t: Words, match: PublicMatch, aftermath: Aftermath): string {
  const { channelId, messageId } = aftermath.card;
  return sentences(consequence(t, match, aftermath), linkIn(match.venue, channelId, messageId));
}

function consequence(t: Words, match: PublicMatch, { next, winner = 0, points = [0, 0] }: Aftermath): string {
  const names = { winner: nameOf(t, match, winner), loser: nameOf(t, match, other(winner)) };
  switch (next) {
    case 'round':
    case 'final':
    case 'title':
      return t(`aftermath.${next}`, names);
    case 'both-out':
      return t(match.spectate().ending?.reason === 'unplaced' ? 'tournament.bothOut' : 'aftermath.both-out');
    case 'next-match':
    case 'stood-up':
    case 'time-up': {
      const [first, second] = [nameOf(t, match, 0), nameOf(t, match, 1)];
      return lines(
        t('aftermath.points', { first, second, firstPoints: points[0], secondPoints: points[1] }),
        match.spectate().ending?.winner === winner && points[winner] === 0 && t('aftermath.capped'),
        next === 'stood-up' && t('aftermath.stood-up', { name: names.winner }),
        next === 'time-up' && t('arena.lastMatches'),
      );
    }
    case 'called-off':
      return t('tournament.cancelled');
    default:
      return t(`aftermath.${next}`);
  }
}

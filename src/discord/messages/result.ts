import { attemptsBy, type Ending } from '../../game/match.js';
import { bySeat, other, SEATS, type Seat } from '../../game/seat.js';
import type { Words } from '../../locales/words.js';
import { type PublicMatch, playsItself } from '../../service/handle.js';
import { levelEarned, seriesAfter } from '../../service/matches/rematch.js';
import { hasCrew } from '../../service/seats.js';
import type { Aftermath, RatingChange } from '../../service/service.js';
import { button, buttonRows, type Choice, Primary } from '../parts/components.js';
import { customId } from '../parts/custom-id.js';
import { escaped, flagged, linkIn, nameOf } from '../parts/names.js';
import { dotted, lines, sentences, small } from '../parts/text.js';
import type { Row } from '../transport/post.js';
import { seriesLine, unratedLine } from './card.js';
import { afterRaid, crewCredits } from './raid.js';

/** Names whoever did not place in time, if that ended a tournament's match, where it counts. Otherwise empty. */
export function noShows(t: Words, match: PublicMatch): string {
  const { ending, grids } = match.spectate();
  const counts = ending?.reason === 'unplaced' && match.outcome.aftermath;
  return t.and(SEATS.flatMap((seat) => (counts && !grids[seat].ready ? nameOf(t, match, seat) : [])));
}

function endingLine(t: Words, match: PublicMatch, ending: Ending, pinged: readonly Seat[]): string {
  const { awardedTo, aftermath } = match.outcome;
  if (awardedTo !== undefined)
    return `⚖️ ${t('ending.awarded', { name: flagged(t, match, awardedTo, pinged) })}`;
  // No moderator need have ended a raid, or a match whose tournament was called off.
  if (ending.reason === 'moderated' && (hasCrew(match) || aftermath?.next === 'called-off'))
    return `🏳️ ${t('ending.stopped')}`;
  if (ending.winner === null) {
    const [host, guest] = [nameOf(t, match, match.host, pinged), nameOf(t, match, other(match.host), pinged)];
    const late = noShows(t, match);
    return `🏳️ ${late ? t('ending.noShow', { host, guest, late }) : t(`ending.${ending.reason}`, { host, guest })}`;
  }
  const names = {
    winner: flagged(t, match, ending.winner, pinged),
    loser: nameOf(t, match, other(ending.winner), pinged),
  };
  const shots = attemptsBy(match.spectate().volleys, ending.winner).length;
  const reason = ending.reason === 'sunk' && match.rules.weapons ? 'sunkInMoves' : ending.reason;
  return `🏆 ${t(`ending.${reason}`, { ...names, shots })}`;
}

function ratingChange(t: Words, name: string, { before, after }: RatingChange): string {
  const [from, to] = [Math.round(before), Math.round(after)];
  return t('result.rating', { name, rating: to, change: `${to < from ? '-' : '+'}${Math.abs(to - from)}` });
}

/** How a match ended and what came of it. `calledIt` names some of the winner's backers. */
export function resultLines(
  t: Words,
  match: PublicMatch,
  ending: Ending,
  pinged: readonly Seat[] = [],
  calledIt: readonly string[] | null = null,
): string {
  const { ratings, unrated, aftermath } = match.outcome;
  const { winner } = ending;
  // A resignation gives up the whole of a tournament's series, whatever its score.
  const isWalkover = match.inTournament && ending.reason !== 'sunk' && ending.reason !== 'timeout';
  const rated = ratings && bySeat((seat) => ratingChange(t, nameOf(t, match, seat), ratings[seat]));
  return lines(
    endingLine(t, match, ending, pinged),
    crewCredits(t, match),
    playsItself(match) && match.moveCount > 0 && small(t('result.playedItself')),
    match.settings.series && !isWalkover && seriesLine(t, match, seriesAfter(match, ending)),
    aftermath && aftermathLine(t, match, aftermath),
    winner !== null &&
      calledIt &&
      match.backers.some(Boolean) &&
      backersLine(t, calledIt, match.backers[winner]),
    rated && small(t('result.rated', { changes: dotted(...rated) })),
    winner !== null && unrated && small(unratedLine(t, unrated, match.rules)),
  );
}

function backersLine(t: Words, names: readonly string[], count: number): string {
  if (count === 0) return t('result.nobodyCalledIt');
  const more = count > names.length ? [t('result.moreBackers', { count: count - names.length })] : [];
  return t('result.calledIt', { names: t.list([...names.map(escaped), ...more]) });
}

export function afterwards(t: Words, match: PublicMatch): Row[] {
  if (hasCrew(match)) return afterRaid(t, match);
  const { id } = match;
  const wasFought = match.moveCount > 0;
  const next = match.outcome.aftermath?.next;
  return buttonRows(
    (next === 'next-match' || next === 'stood-up') && button(t, 'nextMatch', [id], { style: Primary }),
    !match.inTournament && nextStep(t, match),
    wasFought && button(t, 'replay', [id]),
    wasFought && !playsItself(match) && button(t, 'review', [id]),
  );
}

/** As `afterwards`, except that a match which nobody won leads nowhere unless it is a tournament's. */
export function afterDecision(t: Words, match: PublicMatch, { winner }: Ending): Row[] {
  return winner !== null || match.inTournament ? afterwards(t, match) : [];
}

/** The button that plays on: the next level after beating the computer, and otherwise a rematch. */
export function nextStep(t: Words, match: PublicMatch): Choice {
  const level = levelEarned(match);
  if (!level) return button(t, 'rematch', [match.id], { style: Primary });
  const label = t('result.nextLevel', { level: t(`level.${level}`) });
  return { id: customId('nextLevel', match.id), label, style: Primary };
}

/** What a match's ending means in its tournament, with a link to the tournament's card. */
function aftermathLine(t: Words, match: PublicMatch, aftermath: Aftermath): string {
  const { channelId, messageId } = aftermath.card;
  return sentences(consequence(t, match, aftermath), linkIn(match.venue, channelId, messageId));
}

function consequence(t: Words, match: PublicMatch, aftermath: Aftermath): string {
  const { next, winner = 0, points = [0, 0] } = aftermath;
  const names = { winner: nameOf(t, match, winner), loser: nameOf(t, match, other(winner)) };
  switch (next) {
    case 'round':
    case 'final':
    case 'title':
      return t(`aftermath.${next}`, names);
    case 'next-match':
    case 'stood-up':
    case 'time-up': {
      const [first, second] = [nameOf(t, match, 0), nameOf(t, match, 1)];
      return lines(
        t('aftermath.points', { first, second, firstPoints: points[0], secondPoints: points[1] }),
        aftermath.winner === winner && points[winner] === 0 && t('aftermath.capped'),
        next === 'stood-up' && t('aftermath.stood-up', { name: names.winner }),
        t(next === 'time-up' ? 'arena.lastMatches' : 'aftermath.next-match'),
      );
    }
    case 'called-off':
      return t('tournament.cancelled');
    default:
      return t(`aftermath.${next}`);
  }
}

import { attemptsBy, type Ending } from '../../game/match.js';
import { bySeat, other, SEATS, type Seat } from '../../game/seat.js';
import type { Words } from '../../locales/words.js';
import { type PublicMatch, playsItself } from '../../service/handle.js';
import { seriesAfter } from '../../service/matches/rematch.js';
import type { RatingChange } from '../../service/service.js';
import { button, buttonRows, Primary } from '../parts/components.js';
import { escaped, flagged, nameOf } from '../parts/names.js';
import { dotted, lines, small } from '../parts/text.js';
import type { Row } from '../transport/post.js';
import { seriesLine, unratedLine } from './card.js';

function endingLine(t: Words, match: PublicMatch, ending: Ending, pinged: readonly Seat[]): string {
  // In a tournament the organiser may have ended the match, so the text does not speak of a moderator.
  if (ending.reason === 'moderated' && match.inTournament) return `🏳️ ${t('ending.stopped')}`;
  if (ending.winner === null) {
    const [host, guest] = [nameOf(t, match, match.host, pinged), nameOf(t, match, other(match.host), pinged)];
    return `🏳️ ${t(`ending.${ending.reason}`, { host, guest })}`;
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
  const { ratings, unrated } = match.outcome;
  const { winner } = ending;
  const rated = ratings && bySeat((seat) => ratingChange(t, nameOf(t, match, seat), ratings[seat]));
  return lines(
    endingLine(t, match, ending, pinged),
    match.inTournament && ending.reason === 'unplaced' && walkoverLine(t, match),
    playsItself(match) && match.moveCount > 0 && small(t('result.playedItself')),
    match.settings.series && seriesLine(t, match, seriesAfter(match, ending)),
    winner !== null &&
      calledIt &&
      match.backers.some(Boolean) &&
      backersLine(t, calledIt, match.backers[winner]),
    rated && small(t('result.rated', { changes: dotted(...rated) })),
    winner !== null && unrated && small(unratedLine(t, unrated, match.rules)),
  );
}

/** Says who goes through when a tournament match ends because a fleet was not placed in time. */
function walkoverLine(t: Words, match: PublicMatch): string {
  const ready = SEATS.find((seat) => match.spectate().grids[seat].ready);
  return ready === undefined
    ? t('tournament.bothOut')
    : t('tournament.awarded', { name: nameOf(t, match, ready) });
}

function backersLine(t: Words, names: readonly string[], count: number): string {
  if (count === 0) return t('result.nobodyCalledIt');
  const more = count > names.length ? [t('result.moreBackers', { count: count - names.length })] : [];
  return t('result.calledIt', { names: t.list([...names.map(escaped), ...more]) });
}

export function afterwards(t: Words, match: PublicMatch): Row[] {
  const { id } = match;
  const wasFought = match.moveCount > 0;
  return buttonRows(
    !match.inTournament && button(t, 'rematch', [id], { style: Primary }),
    wasFought && button(t, 'replay', [id]),
    wasFought && !playsItself(match) && button(t, 'review', [id]),
  );
}

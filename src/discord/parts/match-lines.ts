import type { Words } from '../../locales/words.js';
import { botCanPost, inKnockout, isHunt, type NamedListing, type PublicMatch } from '../../service/handle.js';
import { isShortPace } from '../../service/matches/clock.js';
import { losesOnTime } from '../../service/matches/rulings.js';
import { linkTo, nameOf, titleOf } from './names.js';
import { dotted, fitting, lines, relative, sentences } from './text.js';

/** One match in a list. A list is never updated, so it avoids "your turn", which would go stale. */
export function matchLine(t: Words, match: NamedListing): string {
  const { phase, afloat, turn, moveCount } = match;
  if (isHunt(match))
    return `- ${dotted(titleOf(t, match), t('list.hunt', { shots: moveCount, afloat: afloat[1] }))}`;
  const state =
    phase === 'battle'
      ? t('list.battle', { first: afloat[0], second: afloat[1], name: nameOf(t, match, turn) })
      : t(`list.${phase}`);
  return `- ${dotted(titleOf(t, match), state, !match.alone && linkTo(match))}`;
}

export function matchLines(t: Words, heading: string, matches: readonly NamedListing[]): string {
  const list = matches.map((match) => matchLine(t, match));
  return lines(heading, ...fitting(list, heading.length));
}

export function placeByLine(t: Words, match: PublicMatch, deadline: Date): string {
  return t(inKnockout(match) ? 'tournament.placeBy' : 'card.placeBy', { when: relative(deadline) });
}

/** The turn's deadline, after a word on any extra time: that it was given, or that it is over. */
export function clockLine(t: Words, match: PublicMatch): string {
  const { clock, deadline, settings } = match;
  const isShort = isShortPace(settings.pace);
  return sentences(
    clock.extended > 0 && t('board.extraTime'),
    isShort && clock.extended === 1 && t('board.lastLongTurn'),
    isShort && clock.extended === 0 && clock.resumed && t('board.shortClock'),
    clock.paused && t('board.paused'),
    deadline && t(deadlineKey(match), { when: relative(deadline) }),
  );
}

function deadlineKey(match: PublicMatch): 'board.deadline' | 'board.claimable' | 'board.cancellable' {
  if (botCanPost(match.venue)) return 'board.deadline';
  return losesOnTime(match.settings, match.spectate(), match.turn) ? 'board.claimable' : 'board.cancellable';
}

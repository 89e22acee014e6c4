import type { Words } from '../../locales/words.js';
import { botCanPost, inKnockout, type PublicMatch } from '../../service/handle.js';
import { isShortPace } from '../../service/matches/clock.js';
import { losesOnTime } from '../../service/matches/rulings.js';
import { relative, sentences } from './text.js';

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

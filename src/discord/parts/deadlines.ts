import type { Words } from '../../locales/words.js';
import { botCanPost, type PublicMatch } from '../../service/handle.js';
import { relative } from './text.js';

export function placeByLine(t: Words, { inTournament }: PublicMatch, deadline: Date): string {
  return t(inTournament ? 'tournament.placeBy' : 'card.placeBy', { when: relative(deadline) });
}

export function fireByLine(t: Words, { venue }: PublicMatch, deadline: Date): string {
  return t(botCanPost(venue) ? 'board.deadline' : 'board.claimable', { when: relative(deadline) });
}

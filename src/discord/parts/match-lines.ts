import type { Words } from '../../locales/words.js';
import { isHunt, type NamedListing } from '../../service/handle.js';
import { linkTo, nameOf, titleOf } from './names.js';
import { dotted, fitting, lines } from './text.js';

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
  return lines(
    heading,
    ...fitting(
      matches.map((match) => matchLine(t, match)),
      heading.length,
    ),
  );
}

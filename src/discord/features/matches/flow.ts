import type { NamedListing } from '../../../service/handle.js';
import { invite, tell } from '../../answering/answers.js';
import type { Context } from '../../answering/context.js';
import { othersMatches, ownMatches } from '../../answering/which-match.js';
import { matchLine } from '../../parts/match-lines.js';
import { fitting, lines, small } from '../../parts/text.js';

/** The characters kept for the line that counts the matches left out. */
const RESERVED = 60;

export async function listMatches(context: Context): Promise<void> {
  const { t } = context;
  const section = (heading: string, matches: readonly NamedListing[]): string[] =>
    matches.map((match, index) => lines(index === 0 && heading, matchLine(t, match)));
  const others = await othersMatches(context);
  const all = [...section(t('list.own'), await ownMatches(context)), ...section(t('list.others'), others)];
  const shown = fitting(all, RESERVED);
  const more = shown.length < all.length && small(t('list.more', { count: all.length - shown.length }));
  await (all.length > 0 ? tell(context, lines(...shown, more)) : invite(context, t('list.none')));
}

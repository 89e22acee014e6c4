import { isHunt, type MatchHandle, type NamedListing } from '../../service/handle.js';
import { listMatchesIn, listMatchesOf } from '../../service/matches/lookup.js';
import { isInReach, type Meant } from '../../service/matches/meant.js';
import { hasCrew, seatOf } from '../../service/seats.js';
import { buttonRows, type Choice, Primary } from '../parts/components.js';
import { exactlyMatching, matching } from '../parts/look-up.js';
import { matchLines } from '../parts/match-lines.js';
import { numberOf, plainTitle } from '../parts/names.js';
import { clip, dotted, sentences } from '../parts/text.js';
import { privately, type Row } from '../transport/post.js';
import { invite, tell } from './answers.js';
import type { Context } from './context.js';
import { sightOf } from './visibility.js';

/** A captain may have ten matches and two hunts, and with their links that many fill a message. */
const MAX_OPTIONS = 12;
export const MAX_SUGGESTIONS = 25;
export const MAX_SUGGESTION_LENGTH = 100;

/**
 * Asks which match the caller means. `idFor` gives the id of the button that completes the action in a match,
 * or null if it cannot be done there. Any rows in `below` follow those buttons.
 */
export async function askWhich<M extends NamedListing>(
  { t, reply }: Context,
  question: string,
  matches: readonly M[],
  idFor: (match: M) => string | null,
  below: readonly Row[] = [],
): Promise<void> {
  const shown = matches.slice(0, MAX_OPTIONS);
  const choices = shown.map((match): Choice | false => {
    const id = idFor(match);
    return id !== null && { id, label: plainTitle(t, match), style: Primary };
  });
  const rows = [...buttonRows(...choices), ...below];
  await reply.whisper(privately({ content: matchLines(t, question, shown), rows }));
}

/** Does `work` in the match that a command means, or else asks which, or says that there is none. */
export function inMeantMatch(
  context: Context,
  { matches, isCertain, isDamaged, isUnknown, justEnded }: Meant,
  idFor: (match: MatchHandle) => string | null,
  work: (match: MatchHandle) => Promise<void>,
  below: readonly Row[] = [],
): Promise<void> {
  const { t } = context;
  const [first] = matches;
  if (!first) return isDamaged ? tell(context, t('notice.damaged')) : invite(context, t('notice.noMatch'));
  if (isCertain) return work(first);
  const question = sentences(
    isDamaged && t('notice.damaged'),
    isUnknown && t('match.unknown'),
    justEnded && t('match.justEnded', { number: numberOf(justEnded) }),
    t('match.which'),
  );
  return askWhich(context, question, matches, idFor, below);
}

/** The live matches here that the caller may watch. */
export async function watchable(context: Context): Promise<NamedListing[]> {
  const live = await listMatchesIn(context.service, context.place.venue);
  // A raid is played alone only in a DM with the bot, where whoever asks is its crew.
  return live
    .filter((match) => !match.alone || hasCrew(match))
    .filter(({ venue }) => venue.kind !== 'web' && sightOf(context, venue.channelId) === 'open');
}

/** The matches that the caller may watch and is not playing in. */
export async function othersMatches(context: Context): Promise<NamedListing[]> {
  return (await watchable(context)).filter((match) => seatOf(match, context.caller.id) === null);
}

export async function ownMatches({ service, caller, place }: Context): Promise<NamedListing[]> {
  return (await listMatchesOf(service, caller.id)).filter(({ venue }) => isInReach(place, venue));
}

export function describeMatch({ t }: Context, match: NamedListing): string {
  return dotted(plainTitle(t, match), !isHunt(match) && t(`mode.${match.rules.mode}`));
}

/** Answers the autocomplete of a `match` option. */
export function suggestMatches(
  context: Context,
  matches: readonly NamedListing[],
  typed: string,
  describe = (match: NamedListing): string => describeMatch(context, match),
): Promise<void> {
  const offered = matching(matches, typed, describe).slice(0, MAX_SUGGESTIONS);
  return context.reply.suggest(
    offered.map((match) => ({ name: clip(describe(match), MAX_SUGGESTION_LENGTH), value: match.id })),
  );
}

/**
 * What a command's `match` option names. Some clients send a suggestion's label, and a hunt's has no number,
 * so the label of one of the caller's matches is turned into its id.
 */
export async function namedMatch(context: Context, typed: string | null): Promise<string | null> {
  if (typed === null) return null;
  const [only, other] = exactlyMatching(await ownMatches(context), typed, (match) =>
    describeMatch(context, match),
  );
  return only && !other ? only.id : typed;
}

export async function suggestOwnMatches(context: Context, typed: string): Promise<void> {
  await suggestMatches(context, await ownMatches(context), typed);
}

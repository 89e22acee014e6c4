import { other } from '../../../game/seat.js';
import { botCanPost, isHunt, type MatchHandle, type NamedListing } from '../../../service/handle.js';
import { findMatch } from '../../../service/matches/lookup.js';
import { isNamed, meantMatch } from '../../../service/matches/meant.js';
import { oweBoard } from '../../../service/matches/outbox.js';
import { isHeldIn, seatOf } from '../../../service/seats.js';
import type { Manner } from '../../announce/route.js';
import { invite, refuse, tell } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import { announceStalled } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { showBoard } from '../../answering/show.js';
import {
  askWhich,
  inMeantMatch,
  othersMatches,
  ownMatches,
  suggestMatches,
  watchable,
} from '../../answering/which-match.js';
import { button, buttonRows } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { matchLine } from '../../parts/match-lines.js';
import { plainTitle } from '../../parts/names.js';
import { fitting, lines, small } from '../../parts/text.js';

export const presses: Presses = {
  inMatch: {
    fleet: (context, match) => lookAt(context, match),
    start: (context, match) => lookAt(context, match),
    panel: (context, match) =>
      match.seenBy(context.caller) ? lookAt(context, match) : refuse(context, { code: 'not-a-captain' }),
  },
  onPing: { mine: (context, match) => lookAt(context, match, 'aside') },
};

/**
 * Shows the board that `/board` means: the caller's own match, or else one to watch in this channel, or else
 * in the server.
 */
export async function findBoard(context: Context, named: string | null): Promise<void> {
  const { service, caller, place, t } = context;
  const meant = await meantMatch(service, caller.id, place, { purpose: 'look', named });
  const idFor = ({ id }: NamedListing): string => customId('fleet', id);
  const own = meant.isUnknown ? [] : meant.matches;
  const others = own.every(isHunt) && !meant.isDamaged ? await watchable(context) : [];
  const here = others.filter((match) => isHeldIn(match, place.venue.channelId));
  const nearest = own.length > 0 || here.length > 0 ? here : others;
  const offered = named ? others.filter((match) => isNamed(match, named)) : nearest;

  const [first] = offered;
  if (!first) return inMeantMatch(context, meant, idFor, (match) => lookAt(context, match));
  if (own.length + offered.length > 1)
    return askWhich(context, t('match.which'), [...own, ...offered], idFor);
  const match = await findMatch(service, first.id);
  await (match ? lookAt(context, match) : refuse(context, { code: 'no-such-match' }));
}

export async function suggestBoards(context: Context, typed: string): Promise<void> {
  const others = await othersMatches(context);
  await suggestMatches(context, [...(await ownMatches(context)), ...others], typed);
}

async function lookAt(context: Context, match: MatchHandle, manner: Manner = 'board'): Promise<void> {
  const { service, reply, place, caller } = context;
  await showBoard(context, match);
  // Where the bot can only answer, the captain on turn may have no commands, and so no way to bring back a
  // deleted board. Their opponent's /board therefore posts it again.
  const isWaiting =
    match.phase === 'battle' && !isHunt(match) && seatOf(match, caller.id) === other(match.turn);
  const reposts =
    isWaiting && !reply.pressed && !botCanPost(match.venue) && isHeldIn(match, place.venue.channelId);
  await announceStalled(context, reposts ? await oweBoard(service, match) : match, manner);
}

/** The characters kept for the line that counts the matches left out. */
const RESERVED = 60;

export async function listMatches(context: Context): Promise<void> {
  const { t } = context;
  const section = (heading: string, matches: readonly NamedListing[]): string[] =>
    matches.map((match, index) => lines(index === 0 && heading, matchLine(t, match)));
  const others = await othersMatches(context);
  const own = await ownMatches(context);
  const all = [...section(t('list.own'), own), ...section(t('list.others'), others)];
  const shown = fitting(all, RESERVED);
  const more = shown.length < all.length && small(t('list.more', { count: all.length - shown.length }));
  // A match that is played alone has no message to link to.
  const boards = own
    .filter(({ alone }) => alone)
    .map((match) => button(t, 'fleet', [match.id], { label: plainTitle(t, match) }));
  await (all.length > 0
    ? tell(context, lines(...shown, more), buttonRows(...boards))
    : invite(context, t('list.none')));
}

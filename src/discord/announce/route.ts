import type { Seat } from '../../game/seat.js';
import { botCanPost, channelOf, isSamePlace, type PublicMatch } from '../../service/handle.js';
import type { DiscordVenue, MessageRef } from '../../service/service.js';
import type { Press } from '../transport/lanes.js';
import type { Responder } from '../transport/responder.js';

/**
 * How a change is answered.
 * - `board`: by updating the match's live message.
 * - `both`: the same, and the caller gets a private answer too.
 * - `typed`: by a new board below the typed shot, so that the channel sees them together.
 * - `aside`: the pressed message is not this match's board, and must not become it.
 * - `private`: only in private. A public reply could show a typed fleet, or give a crew a second board.
 */
export type Manner = 'board' | 'both' | 'typed' | 'aside' | 'private';

/** The interaction that caused an announcement. Its reply is the cheapest way to the channel, or the only one. */
export interface Origin {
  readonly venue: DiscordVenue;
  /** The caller's seat, if they have one. */
  readonly actor: Seat | null;
  readonly manner: Manner;
  readonly reply: Press & Pick<Responder, 'say' | 'update' | 'webhook'>;
  /** The public message that was pressed, if it is in the match's channel. */
  readonly pressedId: string | null;
  readonly isPrivatePress: boolean;
  /** False where Discord would make a new reply private. A pressed message can still be edited there. */
  readonly canSay: boolean;
  readonly canAttach: boolean;
}

/** Where an announcement goes, and what can carry it there. */
export interface Route {
  /** Where the match belongs from now on. */
  readonly venue: DiscordVenue;
  /** Where a new board goes, unless it opens a thread. */
  readonly channelId: string;
  /** Whether the bot's own token works there. */
  readonly asBot: boolean;
  /** The channel in which the interaction's reply can be a new public message. */
  readonly replyChannelId: string | null;
  /** The match's message that the interaction's reply can edit. */
  readonly pressed: MessageRef | null;
  /** Whether the new board answers a typed shot. */
  readonly isTyped: boolean;
  /** Whether the interaction must get no public reply at all. */
  readonly isPrivateOnly: boolean;
  /** Whether the interaction was in another channel than the match's. */
  readonly isFromAway: boolean;
  readonly canAttach: boolean;
}

type Routed = Pick<PublicMatch, 'venue' | 'posted' | 'settings'>;

/** `movedTo` is the match's new home, once its own channel has proved unusable. */
export function routeOf(match: Routed, origin: Origin | null, movedTo: DiscordVenue | null): Route {
  const venue = movedTo ?? currentVenue(match, origin);
  const asBot = botCanPost(venue);
  const channelId =
    movedTo?.channelId ?? match.posted?.channelId ?? match.settings.tournament?.threadId ?? venue.channelId;
  const isPrivateOnly = origin?.manner === 'private';
  const isHere = origin?.venue.channelId === channelOf(match);
  // A reply to a private message shows everyone else that its original "could not be loaded".
  const avoidsReply = asBot && origin?.isPrivatePress;
  const pressedId = origin && !isPrivateOnly && origin.manner !== 'aside' ? origin.pressedId : null;
  return {
    venue,
    channelId,
    asBot,
    replyChannelId: origin?.canSay && !isPrivateOnly && !avoidsReply ? origin.venue.channelId : null,
    pressed: origin && pressedId ? { channelId: origin.venue.channelId, messageId: pressedId } : null,
    isTyped: origin?.manner === 'typed' && origin.canSay && (asBot || isHere),
    isPrivateOnly,
    isFromAway: origin !== null && !isHere,
    canAttach: !origin || !isHere || origin.canAttach,
  };
}

/** The bot may have joined or left the match's thread or server, which an interaction from there reveals. */
function currentVenue({ venue }: Routed, origin: Origin | null): DiscordVenue {
  if (venue.kind === 'web') throw new TypeError('A web game is not announced');
  const isFromHome = origin?.venue.channelId === venue.channelId && isSamePlace(origin.venue, venue);
  return isFromHome ? origin.venue : venue;
}

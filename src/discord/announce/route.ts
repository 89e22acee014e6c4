import type { Seat } from '../../game/seat.js';
import { botCanPost, channelOf, isSamePlace, type PublicMatch } from '../../service/handle.js';
import type { DiscordVenue, MessageRef, ReportStyle } from '../../service/service.js';
import type { Press } from '../transport/lanes.js';
import type { Responder } from '../transport/responder.js';
import type { Sightings } from './presence.js';
import type { Found } from './unrecorded.js';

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
  /** Whether a public reply would hang from a private message. */
  readonly isAnsweredPrivately: boolean;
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
  const avoidsReply = asBot && origin?.isAnsweredPrivately;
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

/** What sending has revealed so far. Each new fact leads to a new plan. */
export interface Learned {
  /**
   * Why the channel may hold a message that is not recorded: an earlier `attempt` was cut short, or a
   * `token` posted just now and Discord did not answer.
   */
  readonly doubt: 'attempt' | 'token' | null;
  /** The bot's latest messages in each channel that has been searched because of that doubt. */
  readonly searched: Readonly<Record<string, readonly Found[]>>;
  /** The ids of messages that are gone, or that no token can edit. */
  readonly uneditable: readonly string[];
  readonly threadRefused: boolean;
  /** The match's new home, once its own channel has proved unusable. */
  readonly movedTo: DiscordVenue | null;
}

export const NOTHING_LEARNED: Learned = {
  doubt: null,
  searched: {},
  uneditable: [],
  threadRefused: false,
  movedTo: null,
};

/** All that decides how a match is announced. */
export interface Situation extends Sightings {
  /** Its deadline is the one to show, which may start only with this announcement. */
  readonly match: PublicMatch;
  readonly route: Route;
  /** The seat of the captain whose interaction caused the announcement, if a captain's did. */
  readonly actor: Seat | null;
  readonly learned: Learned;
  readonly now: number;
}

/** Where the bot can only answer it keeps one board, whatever style the match began with. */
export function styleOf({ match, route }: Situation): ReportStyle {
  return route.asBot ? match.settings.reports : 'single';
}

/** Whether the channel has yet to see the present phase or the latest move. */
export function hasMovedOn({ match }: Situation): boolean {
  return match.posted?.phase !== match.phase || match.posted.to !== match.spectate().volleys.length;
}

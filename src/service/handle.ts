import { FOLLOW_UP } from '../game/crew.js';
import type { Match } from '../game/match.js';
import { type BySeat, other, type Seat } from '../game/seat.js';
import { FORMATS } from '../game/tournament/formats.js';
import { type View, type Viewer, view } from '../game/view.js';
import type { Captain } from '../store/captains.js';
import type { GunnerRecord } from '../store/raids.js';
import { type Listing, type MatchRecord, PUBLIC_KINDS, type Venue } from '../store/record.js';
import { sharesFleet } from '../store/snapshot.js';
import { summarise } from '../store/summary.js';
import { type Asker, hasCrew, seatFiredBy, userAt } from './seats.js';
import { after, dayOf } from './time.js';

/** A match in a list, with the name and preferences of whoever holds each seat. */
export interface NamedListing extends Listing {
  readonly captains: BySeat<Captain>;
}

export interface Gunner extends GunnerRecord {
  readonly name: string | null;
}

/** The people in a match. `gunners` says who fired each of a crew's moves, and is empty if it has no crew. */
export interface People extends Pick<NamedListing, 'captains'> {
  readonly gunners: readonly Gunner[];
}

/** A match as anyone may know it. Public messages are built from this alone. */
export interface PublicMatch extends NamedListing, People, Omit<MatchRecord, 'match' | 'earlier'> {
  spectate(): View<'spectator'>;
}

/** A stored match as front ends get it. They can see its fleets only through a view. */
export interface MatchHandle extends PublicMatch {
  /** Whether the change that returned this handle also took the lease to announce the match. */
  readonly leased: boolean;
  /** The match as this person may see it, or null if they may see no more than a spectator. */
  seenBy(asker: Asker): View<Seat> | null;
  canUndo(seat: Seat): boolean;
}

export { sharesFleet };

const records = new WeakMap<MatchHandle, MatchRecord>();

export function handleOf(record: MatchRecord, { captains, gunners }: People, leased = false): MatchHandle {
  const { match, earlier, ...open } = record;
  let spectators: View<'spectator'> | undefined;
  const handle: MatchHandle = {
    phase: match.phase,
    captains,
    gunners,
    leased,
    spectate: () => {
      spectators ??= view(shownTo(record, 'spectator'), 'spectator');
      return spectators;
    },
    seenBy: (asker) => {
      const seat = seatFiredBy(record, asker);
      return seat === null ? null : view(shownTo(record, seat), seat);
    },
    canUndo: (seat) => earlier[seat].length > 0 || match.fleets[seat].length > 0,
    // The spreads come last for speed. If they came first, V8 would give every handle a hidden class of its
    // own, and handles would be slower to garbage-collect.
    ...summarise(record),
    ...open,
  };
  records.set(handle, record);
  return handle;
}

/**
 * The match that a viewer's view is built from. An ending usually shows the fleets, but a fleet that others
 * also hunt is shown only to a hunter who has sunk it, and spectators see none of the shots at it.
 */
function shownTo({ match, settings }: MatchRecord, viewer: Viewer): Match {
  if (!sharesFleet(settings) || match.ending?.winner === viewer) return match;
  return { ...match, fleets: [[], []], volleys: viewer === 'spectator' ? [] : match.volleys };
}

/** The full record, fleets included. Front ends may not import this function. */
export function recordOf(handle: MatchHandle): MatchRecord {
  const record = records.get(handle);
  if (!record) throw new TypeError('Not a handle that the service made');
  return record;
}

export function isHunt({ kind }: Pick<Listing, 'kind'>): boolean {
  return !PUBLIC_KINDS.includes(kind);
}

/** Whether a game is played on a private board and nowhere else, as every hunt is. */
export function isAlone(match: Pick<Listing, 'kind' | 'alone'>): boolean {
  return match.alone || isHunt(match);
}

/** Whether this is a challenge that waits for the captain's answer. */
export function isInvited(match: Listing, captainId: string): boolean {
  return match.phase === 'challenge' && userAt(match, other(match.host)) === captainId;
}

/** Whether this is an open challenge that ended with nobody having taken it. Its card is deleted. */
export function wentUntaken({ phase, seats }: Pick<Listing, 'phase' | 'seats'>): boolean {
  return phase === 'over' && seats[1].kind === 'open';
}

/** The server's day that a daily hunt counts for. */
export function dayOfHunt({ day, createdAt }: Pick<Listing, 'day' | 'createdAt'>): string {
  return day ?? dayOf(createdAt);
}

/** Whether the bot fires for both seats. */
export function playsItself({ pilots }: Pick<Listing, 'pilots'>): boolean {
  return pilots.every((pilot) => pilot !== null);
}

/** Whether the bot can post in a venue unasked. Where it cannot, it can only answer interactions. */
export function botCanPost(venue: Venue): boolean {
  return venue.kind === 'server' && venue.reach === 'bot';
}

/** Whether two venues are in one server, or are one chat. */
export function isSamePlace(a: Venue, b: Venue): boolean {
  if (a.kind === 'server') return b.kind === 'server' && a.guildId === b.guildId;
  return a.kind === 'chat' && b.kind === 'chat' && a.channelId === b.channelId;
}

/** The channel where a match's card or board is, or will be posted. */
export function channelOf({ posted, venue }: Pick<Listing, 'posted' | 'venue'>): string {
  if (venue.kind === 'web') throw new TypeError('A web game has no channel');
  return posted?.channelId ?? venue.channelId;
}

/** Whether a captain made their last move on their private board. */
export function playsPrivately({ clock }: Pick<PublicMatch, 'clock'>, seat: Seat): boolean {
  return clock.moves[seat]?.privately === true;
}

/** Whether losing a match can put a captain out of a tournament. */
export function inKnockout({ settings: { tournament } }: Pick<PublicMatch, 'settings'>): boolean {
  return tournament !== null && FORMATS[tournament.format ?? 'knockout'].eliminates;
}

/**
 * Whether aiming buttons that were drawn after `drawnFor` moves can no longer fire. A captain's are good for
 * that one move. A gunner's outlast the moves of the rest of the crew, but fire only once.
 */
export function isSpent(
  match: Pick<Listing, 'seats' | 'moveCount'> & { readonly gunners: readonly GunnerRecord[] },
  userId: string,
  drawnFor: number,
): boolean {
  return hasCrew(match)
    ? match.gunners.some(({ move, captainId }) => captainId === userId && move >= drawnFor)
    : drawnFor !== match.moveCount;
}

/** When the turn that a gunner's hit has earned them opens to the whole crew, or null if it is open at `now`. */
export function followUpEnd(
  { gunners, moveCount, phase }: Pick<PublicMatch, 'gunners' | 'moveCount' | 'phase'>,
  now: Date,
): Date | null {
  const last = gunners.at(-1);
  const end = phase === 'battle' && last?.move === moveCount - 1 ? after(last.firedAt, FOLLOW_UP) : null;
  return end && end > now ? end : null;
}

/** The server that a venue is in, with or without the bot. */
export function guildOf(venue: Venue): string | null {
  if (venue.kind === 'web') return null;
  return venue.kind === 'server' ? venue.guildId : venue.foreignGuildId;
}

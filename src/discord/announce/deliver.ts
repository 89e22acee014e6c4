import { RESTJSONErrorCodes as Code } from 'discord.js';
import type { PublicMatch } from '../../service/handle.js';
import { channelOf, isSamePlace } from '../../service/handle.js';
import type { Lease } from '../../service/matches/outbox.js';
import { hasCrew } from '../../service/seats.js';
import type { DiscordVenue, Posted } from '../../service/service.js';
import { isLocked } from '../transport/channels.js';
import { hasCode } from '../transport/failures.js';
import { type Plan, plan } from './plan.js';
import { type Origin, type Route, routeOf } from './route.js';
import { type Discovery, type Sending, send, type Tools } from './sender.js';
import { type Learned, NOTHING_LEARNED, type Situation } from './situation.js';

/** The last plan for an announcement, and what came of it. */
export type Delivery = { readonly plan: Plan; readonly route: Route } & (
  | { readonly posted: Posted }
  | { readonly error: unknown }
);

/**
 * Plans and sends, and plans again whenever sending reveals something new. That ends, because a plan
 * never repeats a step that a discovery has ruled out, and a match moves at most once.
 */
export async function deliver(
  tools: Tools,
  lease: Lease,
  origin: Origin | null,
  draw: Sending['draw'],
): Promise<Delivery> {
  const match = { ...lease.match, deadline: lease.deadline };
  const sending = { ...tools, match, draw, reply: origin?.reply ?? null };
  let learned: Learned = {
    ...NOTHING_LEARNED,
    ...lockedOut(tools, match),
    doubt: lease.isRetry ? 'attempt' : null,
  };
  for (;;) {
    const route = routeOf(match, origin, learned.movedTo);
    const situation = {
      match,
      route,
      learned,
      ...tools.presence.of(match),
      actor: origin?.actor ?? null,
      now: tools.service.now().getTime(),
    };
    const planned = plan(situation);
    try {
      const outcome = await send(sending, planned);
      if (!('is' in outcome)) return { plan: planned, route, posted: outcome };
      learned = { ...learned, ...(await learn(tools, situation, origin, outcome)) };
    } catch (error) {
      return { plan: planned, route, error };
    }
  }
}

/** The bot may still be able to edit a board in a thread that it started, although a lock keeps everyone else out. */
function lockedOut({ isLockedThread }: Tools, match: PublicMatch): Partial<Learned> {
  const { venue, channelId } = routeOf(match, null, null);
  if (channelId === venue.channelId || !isLockedThread(channelId)) return {};
  return { movedTo: venue, uneditable: match.posted ? [match.posted.messageId] : [] };
}

async function learn(
  tools: Tools,
  situation: Situation,
  origin: Origin | null,
  discovery: Discovery,
): Promise<Partial<Learned>> {
  const { searched, uneditable } = situation.learned;
  switch (discovery.is) {
    case 'searched':
      return { searched: { ...searched, [discovery.channelId]: discovery.found } };
    case 'uneditable':
      return { uneditable: [...uneditable, discovery.messageId] };
    case 'thread-refused':
      return { threadRefused: true };
    case 'in-doubt':
      return { doubt: 'token', searched: {} };
    case 'channel-refused': {
      const movedTo = await nextBestVenue(tools, situation, origin, discovery);
      if (!movedTo || movedTo.channelId === discovery.channelId) throw discovery.error;
      return { movedTo };
    }
  }
}

/** Where a match goes when its board is refused: out of a thread to its channel, or else to the caller. */
async function nextBestVenue(
  { channels }: Tools,
  { match, route: { venue }, learned }: Situation,
  origin: Origin | null,
  { channelId, error }: { channelId: string; error: unknown },
): Promise<DiscordVenue | null> {
  // A crew is whoever is in its channel, so a move would hand its fleet to other people.
  if (hasCrew(match)) return null;
  // A missing permission can be put right, so a match stays for that unless its thread is brand new.
  const lacksPermission = hasCode(error, Code.MissingAccess, Code.MissingPermissions);
  if (learned.movedTo || (lacksPermission && channelId === channelOf(match))) return null;
  if (channelId !== venue.channelId) return venue;
  const parent = isLocked(error) ? await channels.parentOf(channelId) : null;
  if (parent) return { ...venue, channelId: parent };
  return origin && isSamePlace(origin.venue, venue) ? origin.venue : null;
}

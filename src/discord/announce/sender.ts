import { RESTJSONErrorCodes as Code } from 'discord.js';
import { botCanPost, channelOf, isSamePlace, type PublicMatch } from '../../service/handle.js';
import { claimCall } from '../../service/matches/matchmaking.js';
import type { Lease } from '../../service/matches/outbox.js';
import { hasCrew } from '../../service/seats.js';
import type { DiscordVenue, MessageRef, Posted, Service } from '../../service/service.js';
import { shrunk, summedUp, threadNames } from '../messages/leftovers.js';
import { callMessage, pingMessage } from '../messages/ping.js';
import { type Channels, isLocked } from '../transport/channels.js';
import { ForcedPrivate, hasCode, logFailure, Throttled, Unreachable } from '../transport/failures.js';
import type { PublicPost } from '../transport/post.js';
import type {
  Address,
  CallErrand,
  Cleanup,
  Contents,
  EditErrand,
  Errand,
  PingErrand,
  PostErrand,
  RemoveErrand,
  SearchErrand,
} from './errands.js';
import { type Plan, plan } from './plan.js';
import type { Presence } from './presence.js';
import { type Learned, NOTHING_LEARNED, type Origin, type Route, routeOf, type Situation } from './route.js';
import type { Found, Mark } from './unrecorded.js';

// Carries out the errands of a plan, and asks for a new plan when one of them reveals something.

export interface Tools {
  readonly service: Service;
  readonly channels: Channels;
  readonly presence: Presence;
  /** What a button says about the message that carries it. */
  markOf(buttonId: string): Mark | null;
  /** Whether the gateway has said that a channel is a locked thread. */
  isLockedThread(channelId: string): boolean;
}

/** One announcement being sent. */
export interface Sending extends Tools {
  readonly match: PublicMatch;
  readonly reply: Origin['reply'] | null;
  draw(match: PublicMatch, contents: Contents): Promise<PublicPost>;
}

/** What an errand revealed that its plan did not know. */
export type Discovery =
  | { readonly is: 'searched'; readonly channelId: string; readonly found: readonly Found[] }
  | { readonly is: 'uneditable'; readonly messageId: string }
  | { readonly is: 'thread-refused' }
  /** An interaction's token got no answer, so its message may or may not be posted. */
  | { readonly is: 'in-doubt' }
  | { readonly is: 'channel-refused'; readonly channelId: string; readonly error: unknown };

/** The bot can only answer there, and has no interaction that it may answer in public. */
export class NoWayToPost extends Error {
  override name = 'NoWayToPost';
}

/** Answers with what is now posted, or with the first discovery. Any other failure is thrown. */
async function send(sending: Sending, { errands, next }: Plan): Promise<Posted | Discovery> {
  let posted: Partial<Posted> = {};
  for (const errand of errands) {
    const outcome = await carryOut(sending, errand, next);
    if ('is' in outcome) return outcome;
    posted = { ...posted, ...outcome };
  }
  const { channelId, messageId } = posted;
  if (!channelId || !messageId) throw new NoWayToPost();
  return { ...next, ...posted, channelId, messageId };
}

async function carryOut(
  sending: Sending,
  errand: Errand,
  next: Plan['next'],
): Promise<Partial<Posted> | Discovery> {
  switch (errand.do) {
    case 'wait':
      return {};
    case 'search':
      return search(sending, errand);
    case 'open-thread': {
      const { channelId, messageId } = errand.card;
      const thread = await sending.channels.thread(channelId, messageId, threadNames(sending.match));
      return thread ? {} : { is: 'thread-refused' };
    }
    case 'edit':
      return edit(sending, errand, await sending.draw(sending.match, errand));
    case 'post':
      return postBoard(sending, errand, await sending.draw(sending.match, errand));
    case 'ping':
      return ping(sending, errand, next);
    case 'call':
      return call(sending, errand);
    case 'remove':
      return remove(sending, errand);
  }
}

async function search(
  { channels, markOf }: Sending,
  { channelId, isOptional }: SearchErrand,
): Promise<Discovery> {
  const latest = await channels.latestOwn(channelId).catch((error: unknown) => {
    if (isOptional && error instanceof Throttled) return [];
    throw error;
  });
  const found = latest.map(({ id, content, mentioned, buttonIds }) => ({
    ...{ channelId, messageId: id, content, mentioned },
    mark: buttonIds.map(markOf).find(Boolean) ?? null,
  }));
  return { is: 'searched', channelId, found };
}

async function edit(
  sending: Sending,
  errand: EditErrand,
  board: PublicPost,
): Promise<MessageRef | Discovery> {
  const { message, ways } = errand;
  const reply = ways.includes('reply') ? sending.reply : null;
  if (await reply?.update(board).catch((error: unknown) => logTokenFailure(sending, error))) return message;
  const isEdited = await sending.channels
    .edit(message, board, ways.includes('bot'))
    .catch((error: unknown) => {
      if (hasCode(error, Code.UnknownChannel) || isLocked(error)) return false;
      throw error;
    });
  return isEdited ? message : { is: 'uneditable', messageId: message.messageId };
}

function postBoard(sending: Sending, errand: PostErrand, board: PublicPost): Promise<MessageRef | Discovery> {
  return post(sending, errand, board).catch((error: unknown) => {
    if (!isLocked(error) && !hasCode(error, Code.UnknownChannel, Code.MissingAccess, Code.MissingPermissions))
      throw error;
    return { is: 'channel-refused', channelId: errand.channelId, error };
  });
}

async function ping(
  sending: Sending,
  errand: PingErrand,
  next: Plan['next'],
): Promise<Partial<Posted> | Discovery> {
  const { board, reason, named, pinged, waits } = errand;
  const message = pingMessage({ ...sending.match, posted: { ...next, ...board } }, reason, named, pinged);
  try {
    const outcome = await post(sending, errand, message);
    return 'is' in outcome ? outcome : { ping: { ...outcome, waits: [...waits] } };
  } catch (error) {
    // The board is posted, but no token can send the ping, so drop it.
    if (errand.isOptional && (error instanceof NoWayToPost || error instanceof ForcedPrivate)) return {};
    throw error;
  }
}

/** The mentions are recorded before they are sent, so a failure can lose a mention but never repeat one. */
async function call(sending: Sending, errand: CallErrand): Promise<Partial<Posted> | Discovery> {
  const members = await claimCall(sending.service, sending.match);
  if (members.length === 0) return {};
  const outcome = await post(sending, errand, callMessage(sending.match, members));
  return 'is' in outcome ? outcome : { ping: { ...outcome, waits: [...errand.waits] } };
}

async function remove({ channels, reply, match }: Sending, { message }: RemoveErrand): Promise<MessageRef> {
  const asBot = botCanPost(match.venue);
  // Once a press on the card is acknowledged, its token can delete the card.
  await reply?.acknowledge();
  if (!(await channels.delete(message, asBot)) && !asBot) throw new NoWayToPost();
  return message;
}

async function post(
  sending: Sending,
  address: Address,
  message: PublicPost,
): Promise<MessageRef | Discovery> {
  const { channelId, ways, nonce } = address;
  try {
    const messageId = await postWithToken(sending, address, message);
    if (messageId) return { channelId, messageId };
  } catch (error) {
    if (!ways.includes('bot')) throw error;
    logTokenFailure(sending, error);
    if (error instanceof Unreachable && !(error instanceof Throttled)) return { is: 'in-doubt' };
  }
  if (!ways.includes('bot')) throw new NoWayToPost();
  return { channelId, messageId: await sending.channels.post(channelId, message, nonce) };
}

/** Null if there is no interaction's token to try. */
async function postWithToken(
  { reply, channels: { tokens }, match }: Sending,
  { ways }: Address,
  message: PublicPost,
): Promise<string | null> {
  if (reply && ways.includes('reply')) return reply.say(message);
  const sent = ways.includes('earlier') ? await tokens.borrow(match.id)?.say(message) : null;
  if (sent) tokens.remember(sent);
  return sent?.id ?? null;
}

function logTokenFailure({ service, match }: Sending, err: unknown): void {
  logFailure(service.log, err, 'answer an interaction', match.id);
}

/** `match` is as it stands once announced. False if no token could do it. */
export async function cleanUp(channels: Channels, match: PublicMatch, errand: Cleanup): Promise<boolean> {
  const asBot = botCanPost(match.venue);
  if (errand.do === 'archive') return channels.setArchived(errand.threadId, true).then(() => true);
  if (errand.do === 'delete') return channels.delete(errand.message, asBot);
  if (errand.do === 'withdraw-reminder')
    return channels.edit(errand.message, pingMessage(match, 'turn', [match.turn], []), asBot);
  const post = errand.do === 'shrink' ? shrunk(match, errand.message) : summedUp(match);
  return channels
    .edit(errand.message, post, asBot)
    .finally(() => channels.tokens.forget(errand.message.messageId));
}

/** The last plan for an announcement, and what came of it. */
export type Delivery = { readonly plan: Plan; readonly route: Route } & (
  | { readonly posted: Posted }
  | { readonly error: unknown }
);

/**
 * Plans and sends, and plans again whenever sending reveals something new. That ends, because a plan
 * never repeats an errand that a discovery has ruled out, and a match moves at most once.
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

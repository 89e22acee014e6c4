import { type Client, RESTJSONErrorCodes as Code } from 'discord.js';
import { botCanPost, channelOf, isSamePlace, type PublicMatch } from '../../service/handle.js';
import { claimCall } from '../../service/matches/matchmaking.js';
import type { Lease } from '../../service/matches/outbox.js';
import type { Uptime } from '../../service/matches/rulings.js';
import { hasCrew } from '../../service/seats.js';
import type { DiscordVenue, MessageRef, Posted, Service } from '../../service/service.js';
import { shrunk, summedUp, threadNames } from '../messages/leftovers.js';
import { callMessage, pingMessage } from '../messages/ping.js';
import { type Channels, isLocked } from '../transport/channels.js';
import { ForcedPrivate, hasCode, isUnanswered, logFailure, Throttled } from '../transport/failures.js';
import type { PublicPost } from '../transport/post.js';
import type { Address, Cleanup, Contents, Errand, Errands } from './errands.js';
import { type Plan, plan } from './plan.js';
import type { Presence } from './presence.js';
import { type Learned, NOTHING_LEARNED, type Origin, type Route, routeOf, type Situation } from './route.js';
import type { Mark } from './unrecorded.js';

// Carries out the errands of a plan, and asks for a new plan when one of them reveals something.

export interface Tools {
  readonly service: Service;
  readonly channels: Channels;
  readonly presence: Presence;
  readonly client: Client;
  readonly uptime: Uptime;
  /** What a button says about the message that carries it. */
  markOf(buttonId: string): Mark | null;
}

/** One announcement being sent. */
interface Sending extends Tools, Situation {
  readonly origin: Origin | null;
  readonly isOnlyPing: boolean;
  draw(match: PublicMatch, contents: Contents): Promise<PublicPost>;
}

/** What an errand revealed that its plan did not know. */
type Discovery = { readonly learned: Partial<Learned> };

/** What an errand posted, or else revealed. */
type Outcome = Partial<Posted> | Discovery;

/** The bot can only answer there, and has no interaction that it may answer in public. */
export class NoWayToPost extends Error {
  override name = 'NoWayToPost';
}

/** Answers with what is now posted, or with the first discovery. Any other failure is thrown. */
async function send(sending: Sending, { errands, next }: Plan): Promise<Posted | Discovery> {
  let posted: Partial<Posted> = {};
  for (const errand of errands) {
    const outcome = await carryOut(sending, errand, next);
    if ('learned' in outcome) return outcome;
    posted = { ...posted, ...outcome };
  }
  const { channelId, messageId } = posted;
  if (!channelId || !messageId) throw new NoWayToPost();
  return { ...next, ...posted, channelId, messageId };
}

async function carryOut(sending: Sending, errand: Errand, next: Plan['next']): Promise<Outcome> {
  switch (errand.do) {
    case 'wait':
      return {};
    case 'search':
      return search(sending, errand);
    case 'open-thread': {
      const { channelId, messageId } = errand.card;
      const thread = await sending.channels.thread(channelId, messageId, threadNames(sending.match));
      return thread ? {} : { learned: { threadRefused: true } };
    }
    case 'edit':
      return edit(sending, errand);
    case 'post':
      return postBoard(sending, errand);
    case 'ping':
      return ping(sending, errand, next);
    case 'call':
      return call(sending, errand);
    case 'remove':
      return remove(sending, errand);
  }
}

async function search(sending: Sending, { channelId, isOptional }: Errands['search']): Promise<Discovery> {
  const latest = await sending.channels.latestOwn(channelId).catch((error: unknown) => {
    if (isOptional && error instanceof Throttled) return [];
    throw error;
  });
  const found = latest.map(({ id, content, mentioned, buttonIds }) => ({
    ...{ channelId, messageId: id, content, mentioned },
    mark: buttonIds.map(sending.markOf).find(Boolean) ?? null,
  }));
  return { learned: { searched: { ...sending.learned.searched, [channelId]: found } } };
}

async function edit(sending: Sending, errand: Errands['edit']): Promise<Outcome> {
  const { message, ways } = errand;
  // Before a held ping, the edit only finds out whether the board has been deleted.
  if (sending.isOnlyPing && sending.uptime.isCatchingUp()) return message;
  const board = await sending.draw(sending.match, errand);
  const reply = ways.includes('reply') ? sending.origin?.reply : null;
  if (await reply?.update(board).catch((error: unknown) => logTokenFailure(sending, error))) return message;
  const isEdited = await sending.channels
    .edit(message, board, ways.includes('bot'))
    .catch((error: unknown) => {
      if (hasCode(error, Code.UnknownChannel) || isLocked(error)) return false;
      throw error;
    });
  return isEdited ? message : { learned: { uneditable: [...sending.learned.uneditable, message.messageId] } };
}

async function postBoard(sending: Sending, errand: Errands['post']): Promise<Outcome> {
  const board = await sending.draw(sending.match, errand);
  return post(sending, errand, board).catch(async (error: unknown) => {
    if (!isLocked(error) && !hasCode(error, Code.UnknownChannel, Code.MissingAccess, Code.MissingPermissions))
      throw error;
    const movedTo = await nextBestVenue(sending, errand.channelId, error);
    if (!movedTo || movedTo.channelId === errand.channelId) throw error;
    return { learned: { movedTo } };
  });
}

async function ping(sending: Sending, errand: Errands['ping'], next: Plan['next']): Promise<Outcome> {
  const { board, reason, named, pinged, waits } = errand;
  const message = pingMessage({ ...sending.match, posted: { ...next, ...board } }, reason, named, pinged);
  try {
    const outcome = await post(sending, errand, message);
    return 'learned' in outcome ? outcome : { ping: { ...outcome, waits: [...waits] } };
  } catch (error) {
    // The board is posted, but no token can send the ping, so drop it.
    if (errand.isOptional && (error instanceof NoWayToPost || error instanceof ForcedPrivate)) return {};
    throw error;
  }
}

/** The mentions are recorded before they are sent, so a failure can lose a mention but never repeat one. */
async function call(sending: Sending, errand: Errands['call']): Promise<Outcome> {
  const members = await claimCall(sending.service, sending.match);
  if (members.length === 0) return {};
  const outcome = await post(sending, errand, callMessage(sending.match, members));
  return 'learned' in outcome ? outcome : { ping: { ...outcome, waits: [...errand.waits] } };
}

async function remove(
  { channels, origin, match }: Sending,
  { message }: Errands['remove'],
): Promise<MessageRef> {
  const asBot = botCanPost(match.venue);
  // Once a press on the card is acknowledged, its token can delete the card.
  await origin?.reply.acknowledge();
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
    // The token got no answer, so its message may or may not be posted.
    if (isUnanswered(error)) return { learned: { doubt: 'token', searched: {} } };
  }
  if (!ways.includes('bot')) throw new NoWayToPost();
  return { channelId, messageId: await sending.channels.post(channelId, message, nonce) };
}

/** Null if there is no interaction's token to try. */
async function postWithToken(
  { origin, channels: { tokens }, match }: Sending,
  { ways }: Address,
  message: PublicPost,
): Promise<string | null> {
  if (origin && ways.includes('reply')) return origin.reply.say(message);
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
      const outcome = await send(
        { ...tools, ...situation, origin, draw, isOnlyPing: lease.isOnlyPing },
        planned,
      );
      if (!('learned' in outcome)) return { plan: planned, route, posted: outcome };
      learned = { ...learned, ...outcome.learned };
    } catch (error) {
      return { plan: planned, route, error };
    }
  }
}

/** The bot may still be able to edit a board in a thread that it started, although a lock keeps everyone else out. */
function lockedOut({ client }: Tools, match: PublicMatch): Partial<Learned> {
  const { venue, channelId } = routeOf(match, null, null);
  const thread = client.channels.cache.get(channelId);
  if (channelId === venue.channelId || !thread?.isThread() || !thread.locked) return {};
  return { movedTo: venue, uneditable: match.posted ? [match.posted.messageId] : [] };
}

/** Where a match goes when its board is refused: out of a thread to its channel, or else to the caller. */
async function nextBestVenue(
  { channels, match, route: { venue }, learned, origin }: Sending,
  channelId: string,
  error: unknown,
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

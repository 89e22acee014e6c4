import { RESTJSONErrorCodes as Code } from 'discord.js';
import { botCanPost, type PublicMatch } from '../../service/handle.js';
import type { MessageRef, Posted, Service } from '../../service/service.js';
import { shrunk, summedUp, threadNames } from '../messages/leftovers.js';
import { pingMessage } from '../messages/ping.js';
import { type Channels, isLocked } from '../transport/channels.js';
import { ForcedPrivate, hasCode, logFailure, Throttled, Unreachable } from '../transport/failures.js';
import type { PublicPost } from '../transport/post.js';
import type { Plan } from './plan.js';
import type { Presence } from './presence.js';
import type { Origin } from './route.js';
import type { Address, Cleanup, Contents, EditStep, PingStep, PostStep, SearchStep, Step } from './steps.js';
import type { Found, Mark } from './unrecorded.js';

// Carries out the steps of a plan. Nothing here decides what is sent, or where.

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

/** What a step revealed that its plan did not know. */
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
export async function send(sending: Sending, { steps, next }: Plan): Promise<Posted | Discovery> {
  let posted: Partial<Posted> = {};
  for (const step of steps) {
    const outcome = await carryOut(sending, step, next);
    if ('is' in outcome) return outcome;
    posted = { ...posted, ...outcome };
  }
  const { channelId, messageId } = posted;
  if (!channelId || !messageId) throw new NoWayToPost();
  return { ...next, ...posted, channelId, messageId };
}

async function carryOut(
  sending: Sending,
  step: Step,
  next: Plan['next'],
): Promise<Partial<Posted> | Discovery> {
  switch (step.do) {
    case 'wait':
      return {};
    case 'search':
      return search(sending, step);
    case 'open-thread': {
      const { channelId, messageId } = step.card;
      const thread = await sending.channels.thread(channelId, messageId, threadNames(sending.match));
      return thread ? {} : { is: 'thread-refused' };
    }
    case 'edit':
      return edit(sending, step, await sending.draw(sending.match, step));
    case 'post':
      return postBoard(sending, step, await sending.draw(sending.match, step));
    case 'ping':
      return ping(sending, step, next);
  }
}

async function search(
  { channels, markOf }: Sending,
  { channelId, isOptional }: SearchStep,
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

async function edit(sending: Sending, step: EditStep, board: PublicPost): Promise<MessageRef | Discovery> {
  const { message, ways } = step;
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

function postBoard(sending: Sending, step: PostStep, board: PublicPost): Promise<MessageRef | Discovery> {
  return post(sending, step, board).catch((error: unknown) => {
    if (!isLocked(error) && !hasCode(error, Code.UnknownChannel, Code.MissingAccess, Code.MissingPermissions))
      throw error;
    return { is: 'channel-refused', channelId: step.channelId, error };
  });
}

async function ping(
  sending: Sending,
  step: PingStep,
  next: Plan['next'],
): Promise<Partial<Posted> | Discovery> {
  const { board, reason, named, pinged, waits } = step;
  const message = pingMessage({ ...sending.match, posted: { ...next, ...board } }, reason, named, pinged);
  try {
    const outcome = await post(sending, step, message);
    return 'is' in outcome ? outcome : { ping: { ...outcome, waits: [...waits] } };
  } catch (error) {
    // The board is posted, but no token can send the ping, so drop it.
    if (step.isOptional && (error instanceof NoWayToPost || error instanceof ForcedPrivate)) return {};
    throw error;
  }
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
export async function cleanUp(channels: Channels, match: PublicMatch, step: Cleanup): Promise<boolean> {
  const asBot = botCanPost(match.venue);
  if (step.do === 'archive') return channels.setArchived(step.threadId, true).then(() => true);
  if (step.do === 'delete') return channels.delete(step.message, asBot);
  if (step.do === 'withdraw-reminder')
    return channels.edit(step.message, pingMessage(match, 'turn', [match.turn], []), asBot);
  const post = step.do === 'shrink' ? shrunk(match, step.message) : summedUp(match);
  return channels
    .edit(step.message, post, asBot)
    .finally(() => channels.tokens.forget(step.message.messageId));
}

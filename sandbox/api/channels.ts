import {
  ChannelType,
  InteractionContextType as Context,
  MessageFlags,
  type PermissionResolvable,
} from 'discord.js';
import { z } from 'zod';
import type { Draft } from '../checks/message-body.js';
import { parseBody, reject } from '../checks/rejection.js';
import type { Channel } from '../world/channel.js';
import { Message } from '../world/message.js';
import { type ApiRequest, draftOf } from './request.js';

const NONCE_WINDOW_MS = 2 * 60_000;
const OLD_EDITS = { ageMs: 60 * 60_000, allowed: 3, windowMs: 6000 };

const dmBody = z.object({ recipient_id: z.string() });

export function getChannel({ world, param }: ApiRequest): Channel {
  const channel = world.channels.get(param('channel_id')) ?? reject('unknown-channel');
  if (channel.context === Context.PrivateChannel)
    reject('missing-access', "the bot's token in other people's chat");
  return channel.permits(world.bot, 'ViewChannel') ? channel : reject('missing-access');
}

export function need(channel: Channel, permissions: PermissionResolvable): void {
  if (!channel.permits(channel.world.bot, permissions)) reject('missing-permissions');
}

/** The channel, for a call about its messages. */
function chatOf(request: ApiRequest): Channel {
  const channel = getChannel(request);
  return channel.readableBy(request.world.bot) ? channel : reject('missing-access');
}

/** A thread that is archived as well as locked gives the less telling of the two codes. */
export function refuseLocked({ archived }: Channel): never {
  return reject(archived ? 'thread-archived' : 'thread-locked');
}

function repliedTo(channel: Channel, { message_reference: reference }: Draft): Message | undefined {
  if (!reference) return undefined;
  if ((reference.channel_id ?? channel.id) !== channel.id)
    reject('invalid-body', 'a reply to another channel');
  if (!channel.permits(channel.world.bot, 'ReadMessageHistory')) reject('reply-without-history');
  const message = channel.messagesById.get(reference.message_id);
  if (message && !message.ephemeral) return message;
  return reference.fail_if_not_exists === false ? undefined : reject('invalid-body');
}

function permittedDraft(channel: Channel, request: ApiRequest): Draft {
  const draft = draftOf(request);
  if ((draft.flags ?? 0) & MessageFlags.Ephemeral) {
    reject('invalid-body', 'only an answer to an interaction can be ephemeral');
  }
  if (draft.embeds?.length) need(channel, 'EmbedLinks');
  if (draft.uploads.length > 0) need(channel, 'AttachFiles');
  return draft;
}

function needOpenDm({ guild, owner, world }: Channel): void {
  if (guild || !owner) return;
  if (owner.bot || !owner.acceptsDms) reject('dm-closed');
  if (owner.hasApp) return;
  for (const shared of world.guilds.values()) if (shared.hasBot && shared.members.has(owner)) return;
  reject('no-shared-guild');
}

export function createMessage(request: ApiRequest): Message {
  const channel = chatOf(request);
  if (channel.type === ChannelType.GuildForum) reject('not-a-text-channel', 'a forum holds only posts');
  if (!channel.writableBy(request.world.bot)) reject('missing-permissions');
  if (channel.locked && !channel.permits(request.world.bot, 'ManageThreads')) refuseLocked(channel);
  needOpenDm(channel);
  const draft = permittedDraft(channel, request);
  const nonce = String(draft.nonce ?? '');
  const earlier = draft.enforce_nonce ? channel.messagesByNonce.get(nonce) : undefined;
  if (earlier && request.world.settings.now() - earlier.postedAt <= NONCE_WINDOW_MS) {
    return earlier.deleted ? reject('unknown-message') : earlier;
  }
  const message = new Message(channel, draft, { repliesTo: repliedTo(channel, draft) });
  if (nonce) channel.messagesByNonce.set(nonce, message);
  return message;
}

/** The bot's own token does not reach ephemeral messages. */
export function messageOf(request: ApiRequest): Message {
  const message = chatOf(request).messagesById.get(request.param('message_id'));
  return message && !message.ephemeral ? message : reject('unknown-message');
}

/** Without leave to read the history, the list is empty and no refusal. */
export function listMessages(request: ApiRequest): Message[] {
  const channel = chatOf(request);
  const limit = parseBody(z.int().min(1).max(100), Number(request.query.get('limit') ?? 50));
  if (!channel.permits(request.world.bot, 'ReadMessageHistory')) return [];
  return channel.messages
    .filter(({ ephemeral }) => !ephemeral)
    .slice(-limit)
    .reverse();
}

export function getMessage(request: ApiRequest): Message {
  if (!getChannel(request).permits(request.world.bot, 'ReadMessageHistory')) reject('missing-access');
  return messageOf(request);
}

/** A channel's messages that are over an hour old share one small allowance of edits. */
function throttleIfOld({ channel, postedAt }: Message): void {
  const { now, rateLimits } = channel.world.settings;
  if (!rateLimits || now() - postedAt <= OLD_EDITS.ageMs) return;
  const recent = channel.oldEditsAt.filter((at) => now() - at < OLD_EDITS.windowMs);
  if (recent.length >= OLD_EDITS.allowed) reject('old-edits');
  channel.oldEditsAt = [...recent, now()];
}

export function editMessage(request: ApiRequest): Message {
  const message = messageOf(request);
  throttleIfOld(message);
  message.edit(permittedDraft(message.channel, request));
  return message;
}

export function deleteMessage(request: ApiRequest): undefined {
  messageOf(request).delete();
}

/** Opening succeeds even when the person refuses DMs; it is sending that fails. */
export function openDm({ world, body }: ApiRequest): Channel {
  return world.users.get(parseBody(dmBody, body).recipient_id)?.dm ?? reject('unknown-user');
}

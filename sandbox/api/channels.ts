import { ChannelType, MessageFlags, type PermissionResolvable } from 'discord.js';
import { z } from 'zod';
import type { Draft } from '../checks/message-body.js';
import { parseBody, reject, text } from '../checks/rejection.js';
import type { Channel } from '../world/channel.js';
import { Message } from '../world/message.js';
import { type ApiRequest, draftOf } from './request.js';

const NONCE_WINDOW_MS = 2 * 60_000;

const threadBody = z.object({
  name: text(1, 100),
  auto_archive_duration: z.literal([60, 1440, 4320, 10080]).nullish(),
});
const channelBody = threadBody.extend({ archived: z.boolean(), locked: z.boolean() }).partial();
const dmBody = z.object({ recipient_id: z.string() });

export function getChannel({ world, param }: ApiRequest): Channel {
  const channel = world.channels.get(param('channel_id')) ?? reject('unknown-channel');
  return channel.permits(world.bot, 'ViewChannel') ? channel : reject('missing-access');
}

function need(channel: Channel, permissions: PermissionResolvable): void {
  if (!channel.permits(channel.world.bot, permissions)) reject('missing-permissions');
}

function needUnlocked(channel: Channel): void {
  if (channel.locked && !channel.permits(channel.world.bot, 'ManageThreads')) reject('thread-locked');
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
  for (const shared of world.guilds.values()) if (shared.hasBot && shared.members.has(owner)) return;
  reject('no-shared-guild');
}

export function createMessage(request: ApiRequest): Message {
  const channel = getChannel(request);
  if (channel.type === ChannelType.GuildForum) reject('not-a-text-channel', 'a forum holds only posts');
  need(channel, channel.parent ? 'SendMessagesInThreads' : 'SendMessages');
  needUnlocked(channel);
  needOpenDm(channel);
  const draft = permittedDraft(channel, request);
  const nonce = String(draft.nonce ?? '');
  const earlier = draft.enforce_nonce ? channel.messagesByNonce.get(nonce) : undefined;
  if (earlier && request.world.settings.now() - earlier.postedAt <= NONCE_WINDOW_MS) {
    return earlier.deleted ? reject('unknown-message') : earlier;
  }
  const message = new Message(channel, draft);
  if (nonce) channel.messagesByNonce.set(nonce, message);
  return message;
}

/** The bot's own token does not reach ephemeral messages. */
function messageOf(request: ApiRequest): Message {
  const message = getChannel(request).messagesById.get(request.param('message_id'));
  return message && !message.ephemeral ? message : reject('unknown-message');
}

export function getMessage(request: ApiRequest): Message {
  if (!getChannel(request).permits(request.world.bot, 'ReadMessageHistory')) reject('missing-access');
  return messageOf(request);
}

export function editMessage(request: ApiRequest): Message {
  const message = messageOf(request);
  message.edit(permittedDraft(message.channel, request));
  return message;
}

export function deleteMessage(request: ApiRequest): undefined {
  messageOf(request).delete();
}

export function editChannel(request: ApiRequest): Channel {
  const channel = getChannel(request);
  const changes = parseBody(channelBody, request.body);
  needUnlocked(channel);
  if (channel.archived && changes.archived !== false) reject('thread-archived');
  const creatorsOnly = changes.name !== undefined || changes.archived;
  if (!channel.parent) need(channel, 'ManageChannels');
  else if (changes.locked || (creatorsOnly && channel.owner !== request.world.bot))
    need(channel, 'ManageThreads');
  else need(channel, 'SendMessagesInThreads');
  channel.update(changes);
  return channel;
}

export function startThread(request: ApiRequest): Channel {
  const { id, channel } = messageOf(request);
  if (channel.type !== ChannelType.GuildText) reject('wrong-channel-type');
  need(channel, 'CreatePublicThreads');
  if (request.world.channels.has(id)) reject('thread-exists');
  return channel.addThread(parseBody(threadBody, request.body).name, request.world.bot, id);
}

/** Opening succeeds even when the person refuses DMs; it is sending that fails. */
export function openDm({ world, body }: ApiRequest): Channel {
  return world.users.get(parseBody(dmBody, body).recipient_id)?.dm ?? reject('unknown-user');
}

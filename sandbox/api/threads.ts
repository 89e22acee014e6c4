import { ChannelType } from 'discord.js';
import { z } from 'zod';
import { parseBody, reject, text } from '../checks/rejection.js';
import type { Channel } from '../world/channel.js';
import { getChannel, messageOf, need } from './channels.js';
import type { ApiRequest } from './request.js';

const TAKE_THREADS = [ChannelType.GuildText, ChannelType.GuildAnnouncement];

const threadBody = z.object({
  name: text(1, 100),
  auto_archive_duration: z.literal([60, 1440, 4320, 10080]).nullish(),
});
const bareThreadBody = threadBody.extend({
  type: z
    .literal([ChannelType.AnnouncementThread, ChannelType.PublicThread, ChannelType.PrivateThread])
    .nullish(),
});
const channelBody = threadBody.extend({ archived: z.boolean(), locked: z.boolean() }).partial();

export function startThread(request: ApiRequest): Channel {
  const { id, channel } = messageOf(request);
  if (!TAKE_THREADS.includes(channel.type)) reject('wrong-channel-type');
  need(channel, 'CreatePublicThreads');
  if (request.world.channels.has(id)) reject('thread-exists');
  return channel.addThread(parseBody(threadBody, request.body).name, request.world.bot, id);
}

/** A thread with no message to start from is private, unless it says otherwise. */
export function startBareThread(request: ApiRequest): Channel {
  const { bot } = request.world;
  const channel = getChannel(request);
  if (!TAKE_THREADS.includes(channel.type)) reject('wrong-channel-type');
  const { name, type } = parseBody(bareThreadBody, request.body);
  const isPublic = type === channel.publicThreadType;
  const isPrivate =
    channel.type === ChannelType.GuildText &&
    (type ?? ChannelType.PrivateThread) === ChannelType.PrivateThread;
  if (!isPublic && !isPrivate)
    reject('invalid-body', `a channel of type ${channel.type} takes no thread of type ${type}`);
  need(channel, isPublic ? 'CreatePublicThreads' : 'CreatePrivateThreads');
  return isPublic ? channel.addThread(name, bot) : channel.addPrivateThread(name, [bot]);
}

export function editChannel(request: ApiRequest): Channel {
  const { bot } = request.world;
  const channel = getChannel(request);
  const changes = parseBody(channelBody, request.body);
  if (channel.archived && changes.archived !== false) reject('thread-archived');
  const isCreator = channel.owner === bot;
  // Its creator may unarchive a locked thread, which stays locked.
  const unarchivesOwn = isCreator && channel.archived && changes.name === undefined;
  if (channel.locked && !unarchivesOwn && !channel.permits(bot, 'ManageThreads')) reject('thread-locked');
  const changesLock = (changes.locked ?? channel.locked) !== channel.locked;
  const creatorsOnly = changes.name !== undefined || changes.archived;
  if (!channel.parent) need(channel, 'ManageChannels');
  else need(channel, changesLock || (creatorsOnly && !isCreator) ? 'ManageThreads' : 'SendMessagesInThreads');
  channel.update(changes);
  return channel;
}

import { ChannelType, PermissionFlagsBits } from 'discord.js';
import type { Call } from './call.js';

/** Those of `items` that are in a channel which the caller can see. Where that is not certain, none is. */
export async function visible<T extends { readonly channelId: string }>(
  call: Call,
  items: readonly T[],
): Promise<T[]> {
  const channelIds = [...new Set(items.map(({ channelId }) => channelId))];
  const answers = await Promise.all(channelIds.map((id) => canSee(call, id)));
  return items.filter(({ channelId }) => answers[channelIds.indexOf(channelId)] === true);
}

/** Null where it cannot be told: the channel is gone, or is in another server, or is a private thread. */
export async function canSee(
  { client, interaction, place }: Call,
  channelId: string,
): Promise<boolean | null> {
  if (channelId === place.channelId) return true;
  if (!interaction.inCachedGuild()) return null;
  // An archived thread is not cached, and is fetched once.
  const channel = await client.channels.fetch(channelId).catch(() => null);
  if (!channel || channel.isDMBased() || channel.guildId !== place.guildId) return null;
  if (!channel.permissionsFor(interaction.member)?.has(PermissionFlagsBits.ViewChannel)) return false;
  return channel.type === ChannelType.PrivateThread ? null : true;
}

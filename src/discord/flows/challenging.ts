import { ChannelType } from 'discord.js';
import { accept, decline } from '../../service/challenges.js';
import { type GuildSettings, settingsOf } from '../../service/guilds.js';
import { rematch } from '../../service/rematch.js';
import type { Outcome, Venue } from '../../service/service.js';
import type { Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { canAttach, missing, missingToPost } from '../permissions.js';
import { NOTICES } from '../words/notices.js';
import { boardFor, inServer, tellCaller } from './answers.js';
import { publish } from './publishing.js';

const saved = { receipt: () => ({ content: NOTICES.saved }) };

/** Starts a match in the caller's channel with `open`, under as much of the server's settings as can hold there. */
export function openHere(
  call: Call,
  open: (venue: Venue, settings: GuildSettings) => Promise<Outcome>,
): Promise<void> {
  const { interaction, service } = call;
  return inServer(call, async (venue) => {
    const lacking = missingToPost(interaction);
    if (lacking.length > 0) return tellCaller(call, NOTICES.needPermissions(lacking));

    const settings = await settingsOf(service, venue.guildId);
    const type = interaction.channel?.type;
    const wantsThread = settings.reports === 'thread';
    const takesThreads = type === ChannelType.GuildText || type === ChannelType.GuildAnnouncement;
    const forThreads =
      wantsThread && takesThreads ? missing(interaction, 'CreatePublicThreads', 'SendMessagesInThreads') : [];
    const inPlace = wantsThread && (!takesThreads || forThreads.length > 0);

    const outcome = await open(venue, inPlace ? { ...settings, reports: 'channel' } : settings);
    await publish(call, outcome, saved);
    if (outcome.ok && !canAttach(interaction)) await tellCaller(call, NOTICES.noPictures);
    if (outcome.ok && forThreads.length > 0) await tellCaller(call, NOTICES.noThreads(forThreads));
  });
}

export async function acceptChallenge(call: Call, table: Table): Promise<void> {
  const outcome = await accept(call.service, call.caller, table);
  await publish(call, outcome, { receipt: (accepted) => boardFor(call, accepted) });
}

export async function declineChallenge(call: Call, table: Table): Promise<void> {
  await publish(call, await decline(call.service, call.caller, table), saved);
}

export function offerRematch(call: Call, table: Table): Promise<void> {
  return openHere(call, (venue, { reports }) => rematch(call.service, call.caller, table, venue, reports));
}

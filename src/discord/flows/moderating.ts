import { PermissionFlagsBits } from 'discord.js';
import {
  changeSettings,
  endWithoutResult,
  type GuildSettings,
  resetLeaderboard,
} from '../../service/guilds.js';
import { isHeldIn, tablesIn, tablesOfCaptain } from '../../service/lookup.js';
import type { Venue } from '../../service/service.js';
import { isHunt, type Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { customId } from '../custom-id.js';
import { lines } from '../messages/components.js';
import { visible } from '../visibility.js';
import { LABELS } from '../words/labels.js';
import { ADMIN, MATCHES } from '../words/settings.js';
import { askWhich, confirm, inServer, tellCaller } from './answers.js';
import { publish } from './publishing.js';

export function configure(call: Call, change: Partial<GuildSettings>): Promise<void> {
  return asManager(call, async ({ guildId }) => {
    await tellCaller(call, lines(...ADMIN.settings(await changeSettings(call.service, guildId, change))));
  });
}

/** Ends at once only a match that cannot be mistaken: the one in this channel, or that captain's one. */
export function findEnding(call: Call, captainId: string | null): Promise<void> {
  return asManager(call, async ({ guildId, channelId }) => {
    const live = await (captainId
      ? tablesOfCaptain(call.service, captainId)
      : tablesIn(call.service, { guildId }));
    const inServer = live.filter((table) => table.guildId === guildId && !isHunt(table));
    const seen = await visible(call, inServer, ['open', 'gone']);
    const here = seen.filter((table) => isHeldIn(table, channelId));
    const tables = here.length > 0 ? here : seen;
    const [first] = tables;
    if (!first) return tellCaller(call, MATCHES.none);
    if (tables.length === 1 && (captainId !== null || here.length > 0)) return endMatch(call, first);
    await askWhich(
      call,
      tables.map((table) => ({ table, id: customId('end', table.id) })),
      ADMIN.whichToEnd,
    );
  });
}

export function endMatch(call: Call, table: Table): Promise<void> {
  return asManager(call, async ({ guildId }) => {
    if (table.guildId !== guildId) return tellCaller(call, ADMIN.notAllowed);
    const outcome = await endWithoutResult(call.service, call.caller, table);
    await publish(call, outcome, { receipt: () => ({ content: ADMIN.ended }) });
  });
}

export function confirmReset(call: Call): Promise<void> {
  return asManager(call, () =>
    confirm(call, ADMIN.confirmReset, { id: customId('reset'), label: LABELS.reset }),
  );
}

export function resetNow(call: Call): Promise<void> {
  return asManager(call, async ({ guildId }) => {
    await resetLeaderboard(call.service, guildId);
    await call.reply.show({ content: ADMIN.reset });
  });
}

/** Checked at each step, since a server can open the command to anyone and a role can be lost. */
function asManager(call: Call, work: (venue: Venue) => Promise<void>): Promise<void> {
  const allowed = call.interaction.memberPermissions?.has(PermissionFlagsBits.ManageGuild);
  return inServer(call, (venue) => (allowed ? work(venue) : tellCaller(call, ADMIN.notAllowed)));
}

import { PermissionFlagsBits } from 'discord.js';
import type { Command } from '../src/discord/call.js';
import { serverCommand } from '../src/discord/definition.js';
import { configure, confirmReset, findEnding } from '../src/discord/flows/moderating.js';
import { DUEL_MODES } from '../src/game/rules.js';
import { REPORT_STYLES } from '../src/service/service.js';
import { MODE_NAMES } from '../src/words/game.js';
import { choice, chosen } from './options.js';

export const admin: Command = {
  definition: serverCommand('admin', 'Manage Harbor Clash in this server')
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .addSubcommand((settings) =>
      settings
        .setName('settings')
        .setDescription("See or change this server's settings")
        .addStringOption(
          choice('reports', 'In the channel, a thread for each match, or a single message', REPORT_STYLES),
        )
        .addStringOption(
          choice('mode', 'The mode of a challenge that names none', DUEL_MODES, (mode) => MODE_NAMES[mode]),
        ),
    )
    .addSubcommand((end) =>
      end
        .setName('end')
        .setDescription('End a match with no result')
        .addUserOption((option) => option.setName('captain').setDescription('One of its captains')),
    )
    .addSubcommand((reset) =>
      reset.setName('reset').setDescription('Reset the leaderboards. You are asked to confirm'),
    ),

  run(call) {
    const { options } = call.interaction;
    const subcommand = options.getSubcommand();
    if (subcommand === 'end') return findEnding(call, options.getUser('captain')?.id ?? null);
    if (subcommand === 'reset') return confirmReset(call);
    const [reports, mode] = [chosen(options, 'reports', REPORT_STYLES), chosen(options, 'mode', DUEL_MODES)];
    return configure(call, { ...(reports && { reports }), ...(mode && { mode }) });
  },
};

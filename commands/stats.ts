import type { Command } from '../src/discord/call.js';
import { serverCommand } from '../src/discord/definition.js';
import { showProfile } from '../src/discord/flows/profiling.js';

export const stats: Command = {
  definition: serverCommand('stats', "See a captain's rating and record").addUserOption((option) =>
    option.setName('captain').setDescription('Whose. Leave it out for your own'),
  ),
  run: (call) => showProfile(call, call.interaction.options.getUser('captain')?.id ?? call.caller.id),
};

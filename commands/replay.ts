import type { Command } from '../src/discord/call.js';
import { serverCommand } from '../src/discord/definition.js';
import { findReplay, suggestReplays } from '../src/discord/flows/replaying.js';

export const replay: Command = {
  definition: serverCommand('replay', 'Watch a finished match again').addStringOption((option) =>
    option.setName('match').setDescription('Which. Leave it out for your latest').setAutocomplete(true),
  ),
  run: (call) => findReplay(call, call.interaction.options.getString('match') ?? ''),
  suggest: (call) => suggestReplays(call, call.interaction.options.getFocused()),
};

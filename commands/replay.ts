import { anywhereCommand, type Command, textOption } from '../src/discord/command.js';
import { findReplay, suggestReplays } from '../src/discord/features/replay/flow.js';

export const replay: Command = {
  definition: anywhereCommand('replay', 'command.replay').addStringOption(
    textOption('match', 'option.replay').setAutocomplete(true),
  ),
  run: (context) => findReplay(context, context.interaction.options.getString('match') ?? ''),
  suggest: (context) => suggestReplays(context, context.interaction.options.getFocused()),
};

import { namedMatch, suggestOwnMatches } from '../src/discord/answering/which-match.js';
import { anywhereCommand, type Command } from '../src/discord/command.js';
import { findMatchToLeave } from '../src/discord/features/leaving/flow.js';
import { MATCH } from './options.js';

export const resign: Command = {
  definition: anywhereCommand('resign', 'command.resign').addStringOption(MATCH),
  run: async (context) =>
    findMatchToLeave(context, await namedMatch(context, context.interaction.options.getString('match'))),
  suggest: (context) => suggestOwnMatches(context, context.interaction.options.getFocused()),
};

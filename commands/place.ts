import { namedMatch, suggestOwnMatches } from '../src/discord/answering/which-match.js';
import { anywhereCommand, type Command, flagOption, textOption } from '../src/discord/command.js';
import { placeTyped } from '../src/discord/features/placing/flow.js';
import { MATCH } from './options.js';

export const place: Command = {
  definition: anywhereCommand('place', 'command.place')
    .addStringOption(textOption('ships', 'option.ships').setRequired(true))
    .addBooleanOption(flagOption('ready', 'option.ready'))
    .addStringOption(MATCH),
  async run(context) {
    const { options } = context.interaction;
    const ready = options.getBoolean('ready') ?? false;
    const match = await namedMatch(context, options.getString('match'));
    return placeTyped(context, options.getString('ships', true), ready, match);
  },
  suggest: (context) => suggestOwnMatches(context, context.interaction.options.getFocused()),
};

import { namedMatch, suggestOwnMatches } from '../src/discord/answering/which-match.js';
import { anywhereCommand, type Command, choiceOption, chosen, textOption } from '../src/discord/command.js';
import { fireTyped } from '../src/discord/features/firing/flow.js';
import { suggestCells } from '../src/discord/features/firing/suggestions.js';
import { WEAPON_NAMES } from '../src/game/weapons.js';
import { MATCH } from './options.js';

export const fire: Command = {
  definition: anywhereCommand('fire', 'command.fire')
    .addStringOption(textOption('cell', 'option.cell').setRequired(true).setAutocomplete(true))
    .addStringOption(choiceOption('weapon', 'option.weapon', WEAPON_NAMES, (weapon) => `weapon.${weapon}`))
    .addStringOption(MATCH),
  async run(context) {
    const { options } = context.interaction;
    return fireTyped(
      context,
      options.getString('cell', true),
      chosen(options, 'weapon', WEAPON_NAMES),
      await namedMatch(context, options.getString('match')),
    );
  },
  async suggest(context) {
    const { options } = context.interaction;
    const { name, value } = options.getFocused(true);
    return name === 'match'
      ? suggestOwnMatches(context, value)
      : suggestCells(
          context,
          value,
          chosen(options, 'weapon', WEAPON_NAMES),
          await namedMatch(context, options.getString('match')),
        );
  },
};

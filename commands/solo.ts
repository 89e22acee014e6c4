import { refuse } from '../src/discord/answering/answers.js';
import { anywhereCommand, type Command, choiceOption, chosen, numberOption } from '../src/discord/command.js';
import { huntSolo } from '../src/discord/features/hunts/flow.js';
import { suitedRules } from '../src/game/custom-rules.js';
import { asHunt } from '../src/game/rules.js';
import { withinShare } from '../src/service/share.js';
import { customRules, FLEET, SIZE, TOUCHING } from './options.js';

const MODES = ['classic', 'arsenal'] as const;

export const solo: Command = {
  definition: anywhereCommand('solo', 'command.solo')
    .addIntegerOption(SIZE)
    .addStringOption(FLEET)
    .addBooleanOption(TOUCHING)
    .addIntegerOption(numberOption('seed', 'option.seed'))
    .addStringOption(choiceOption('mode', 'option.mode', MODES, (mode) => `mode.${mode}`)),
  run(context) {
    const { options } = context.interaction;
    const custom = customRules(options);
    if (!custom.ok) return refuse(context, custom.refusal);
    const mode = chosen(options, 'mode', MODES) === 'arsenal' ? 'arsenal' : 'solo';
    const rules = withinShare(context.service, context.caller, () => suitedRules({ ...custom.value, mode }));
    if (!rules.ok) return refuse(context, rules.refusal);
    const seed = options.getInteger('seed') ?? undefined;
    return huntSolo(context, { rules: asHunt(rules.value), seed }, options.data.length > 0);
  },
};

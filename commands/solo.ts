import { refuse } from '../src/discord/answering/answers.js';
import { anywhereCommand, type Command, numberOption } from '../src/discord/command.js';
import { huntSolo } from '../src/discord/features/hunts/flow.js';
import { suitedRules } from '../src/game/custom-rules.js';
import { withinShare } from '../src/service/share.js';
import { customRules, FLEET, SIZE, TOUCHING } from './options.js';

export const solo: Command = {
  definition: anywhereCommand('solo', 'command.solo')
    .addIntegerOption(SIZE)
    .addStringOption(FLEET)
    .addBooleanOption(TOUCHING)
    .addIntegerOption(numberOption('seed', 'option.seed')),
  run(context) {
    const { options } = context.interaction;
    const custom = customRules(options);
    if (!custom.ok) return refuse(context, custom.refusal);
    const rules = withinShare(context.service, context.caller, () =>
      suitedRules({ ...custom.value, mode: 'solo' }),
    );
    if (!rules.ok) return refuse(context, rules.refusal);
    const seed = options.getInteger('seed') ?? undefined;
    return huntSolo(context, { rules: rules.value, seed }, options.data.length > 0);
  },
};

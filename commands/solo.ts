import type { Command } from '../src/discord/call.js';
import { serverCommand } from '../src/discord/definition.js';
import { inServer } from '../src/discord/flows/answers.js';
import { showHunt } from '../src/discord/flows/hunting.js';
import { startSolo } from '../src/service/hunts.js';
import { FLEET, rulesFrom, SIZE, TOUCHING } from './options.js';

export const solo: Command = {
  definition: serverCommand('solo', 'Hunt a hidden fleet in the fewest shots')
    .addIntegerOption(SIZE)
    .addStringOption(FLEET)
    .addBooleanOption(TOUCHING)
    .addIntegerOption((option) =>
      option.setName('seed').setDescription('The same number hides the same fleet'),
    ),
  run: (call) =>
    inServer(call, async (venue) => {
      const { options } = call.interaction;
      const rules = rulesFrom(options, 'solo');
      const seed = options.getInteger('seed') ?? undefined;
      const outcome = rules.ok
        ? await startSolo(call.service, call.caller, venue, { rules: rules.value, seed })
        : rules;
      await showHunt(call, outcome, options.data.length > 0);
    }),
};

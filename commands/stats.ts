import { anywhereCommand, type Command, userOption } from '../src/discord/command.js';
import { showProfile } from '../src/discord/features/stats/flow.js';
import { personIn } from '../src/discord/parts/place.js';

export const stats: Command = {
  definition: anywhereCommand('stats', 'command.stats').addUserOption(
    userOption('captain', 'option.captain'),
  ),
  run(context) {
    return showProfile(context, personIn(context.interaction, 'captain') ?? context.caller);
  },
};

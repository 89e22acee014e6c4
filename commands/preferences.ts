import type { Command } from '../src/discord/call.js';
import { anywhereCommand } from '../src/discord/definition.js';
import { changePreferences } from '../src/discord/flows/preferring.js';

export const preferences: Command = {
  definition: anywhereCommand('preferences', 'See or change your DMs, pings and text boards')
    .addBooleanOption((option) => option.setName('dm').setDescription('Keep your own grid current in a DM'))
    .addBooleanOption((option) => option.setName('pings').setDescription('Be pinged when it is your turn'))
    .addBooleanOption((option) =>
      option.setName('text').setDescription('Boards as text, for a screen reader'),
    ),
  run(call) {
    const { options } = call.interaction;
    const [dm, pings, text] = [
      options.getBoolean('dm'),
      options.getBoolean('pings'),
      options.getBoolean('text'),
    ];
    return changePreferences(call, {
      ...(dm !== null && { dm: dm ? 'on' : 'off' }),
      ...(pings !== null && { pings }),
      ...(text !== null && { text }),
    });
  },
};

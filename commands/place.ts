import type { Command } from '../src/discord/call.js';
import { anywhereCommand } from '../src/discord/definition.js';
import { placeTyped } from '../src/discord/flows/placing.js';

export const place: Command = {
  definition: anywhereCommand('place', 'Place your fleet. Only you see it')
    .addStringOption((option) =>
      option
        .setName('ships')
        .setDescription('Vessels like "B2 3 H, D4 2 V" (H across, V down), or "random", or "clear"')
        .setRequired(true),
    )
    .addBooleanOption((option) => option.setName('ready').setDescription('Lock the fleet in afterwards')),
  run(call) {
    const { options } = call.interaction;
    return placeTyped(call, options.getString('ships', true), options.getBoolean('ready') ?? false);
  },
};

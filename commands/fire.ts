import type { Command } from '../src/discord/call.js';
import { anywhereCommand } from '../src/discord/definition.js';
import { fireTyped } from '../src/discord/flows/firing.js';
import { suggestCells } from '../src/discord/flows/suggesting.js';

export const fire: Command = {
  definition: anywhereCommand('fire', "Fire at your opponent's fleet").addStringOption((option) =>
    option
      .setName('cell')
      .setDescription('A cell like E6. In Salvo, the whole volley: A1 B2 C3')
      .setRequired(true)
      .setAutocomplete(true),
  ),
  run: (call) => fireTyped(call, call.interaction.options.getString('cell', true)),
  suggest: (call) => suggestCells(call, call.interaction.options.getFocused()),
};

import type { Command } from '../src/discord/call.js';
import { anywhereCommand } from '../src/discord/definition.js';
import { confirmForgetting } from '../src/discord/flows/preferring.js';

export const forget: Command = {
  definition: anywhereCommand('forget', 'Erase what the bot knows of you. You are asked to confirm'),
  run: confirmForgetting,
};

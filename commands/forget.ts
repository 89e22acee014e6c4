import { anywhereCommand, type Command } from '../src/discord/command.js';
import { confirmForgetting } from '../src/discord/features/preferences/flow.js';

export const forget: Command = {
  definition: anywhereCommand('forget', 'command.forget'),
  run: confirmForgetting,
};

import type { Command } from '../src/discord/call.js';
import { anywhereCommand } from '../src/discord/definition.js';
import { tellCaller } from '../src/discord/flows/answers.js';
import { HELP } from '../src/discord/words/help.js';

export const help: Command = {
  definition: anywhereCommand('help', 'How to play Harbor Clash'),
  run: (call) => tellCaller(call, HELP),
};

import { anywhereCommand, type Command } from '../src/discord/command.js';
import { showHelp } from '../src/discord/features/help/flow.js';

export const help: Command = { definition: anywhereCommand('help', 'command.help'), run: showHelp };

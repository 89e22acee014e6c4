import { anywhereCommand, type Command } from '../src/discord/command.js';
import { openPanel } from '../src/discord/features/play/flow.js';

export const play: Command = { definition: anywhereCommand('play', 'command.play'), run: openPanel };

import { anywhereCommand, type Command } from '../src/discord/command.js';
import { listMatches } from '../src/discord/features/board/flow.js';

export const matches: Command = {
  definition: anywhereCommand('matches', 'command.matches'),
  run: listMatches,
};

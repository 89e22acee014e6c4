import type { Command } from '../src/discord/call.js';
import { anywhereCommand } from '../src/discord/definition.js';
import { listMatches } from '../src/discord/flows/watching.js';

export const matches: Command = {
  definition: anywhereCommand('matches', "List your live matches and this server's"),
  run: listMatches,
};

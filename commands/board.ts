import type { Command } from '../src/discord/call.js';
import { anywhereCommand } from '../src/discord/definition.js';
import { findBoard } from '../src/discord/flows/watching.js';

export const board: Command = {
  definition: anywhereCommand('board', 'See your own board, or watch a match. Only you see it'),
  run: findBoard,
};

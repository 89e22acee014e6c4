import type { Command } from '../src/discord/call.js';
import { anywhereCommand } from '../src/discord/definition.js';
import { findResignation } from '../src/discord/flows/resigning.js';

export const resign: Command = {
  definition: anywhereCommand('resign', 'Give up a match. You are asked to confirm'),
  run: findResignation,
};

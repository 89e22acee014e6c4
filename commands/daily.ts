import type { Command } from '../src/discord/call.js';
import { serverCommand } from '../src/discord/definition.js';
import { huntDaily } from '../src/discord/flows/hunting.js';

export const daily: Command = {
  definition: serverCommand('daily', "Today's hunt: one try, ranked across the server"),
  run: huntDaily,
};

import { type Command, serverCommand } from '../src/discord/command.js';
import { huntDaily } from '../src/discord/features/hunts/flow.js';

export const daily: Command = { definition: serverCommand('daily', 'command.daily'), run: huntDaily };

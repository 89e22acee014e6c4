import type { Command } from '../src/discord/call.js';
import { serverCommand } from '../src/discord/definition.js';
import { showLeaderboard } from '../src/discord/flows/ranking.js';

export const leaderboard: Command = {
  definition: serverCommand('leaderboard', "See this server's best captains"),
  run: (call) => showLeaderboard(call, []),
};

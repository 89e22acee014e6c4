import type { Command } from '../src/discord/call.js';
import { serverCommand } from '../src/discord/definition.js';
import { showLeaderboard } from '../src/discord/flows/ranking.js';
import { BOARDS, PERIODS } from '../src/service/leaderboard.js';
import { choice } from './options.js';

const PERIOD_NAMES = { all: 'all time', month: 'this month' };

export const leaderboard: Command = {
  definition: serverCommand('leaderboard', "See this server's best captains")
    .addStringOption(choice('board', 'Duels, best solo hunts, or the daily hunt', BOARDS))
    .addStringOption(choice('period', 'For duels', PERIODS, (period) => PERIOD_NAMES[period])),
  run(call) {
    const { options } = call.interaction;
    return showLeaderboard(call, [options.getString('board'), options.getString('period')]);
  },
};

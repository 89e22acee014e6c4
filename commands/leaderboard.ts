import { type Command, choiceOption, chosen, serverCommand, textOption } from '../src/discord/command.js';
import { PERIODS, showLeaderboard, suggestSeasons } from '../src/discord/features/leaderboard/flow.js';
import { BOARDS } from '../src/discord/messages/ranks.js';

export const leaderboard: Command = {
  definition: serverCommand('leaderboard', 'command.leaderboard')
    .addStringOption(choiceOption('board', 'option.board', BOARDS, (board) => `choice.${board}`))
    .addStringOption(choiceOption('period', 'option.period', PERIODS, (period) => `choice.${period}`))
    .addStringOption(textOption('season', 'option.season').setAutocomplete(true)),
  run(context) {
    const { options } = context.interaction;
    const [period, season] = [chosen(options, 'period', PERIODS), options.getString('season')];
    return showLeaderboard(context, { board: chosen(options, 'board', BOARDS) ?? 'duels', period, season });
  },
  suggest(context) {
    const { options } = context.interaction;
    return suggestSeasons(context, chosen(options, 'board', BOARDS) ?? 'duels', options.getFocused());
  },
};

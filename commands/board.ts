import { namedMatch } from '../src/discord/answering/which-match.js';
import { anywhereCommand, type Command } from '../src/discord/command.js';
import { findBoard, suggestBoards } from '../src/discord/features/board/flow.js';
import { MATCH } from './options.js';

export const board: Command = {
  definition: anywhereCommand('board', 'command.board').addStringOption(MATCH),
  run: async (context) =>
    findBoard(context, await namedMatch(context, context.interaction.options.getString('match'))),
  suggest: (context) => suggestBoards(context, context.interaction.options.getFocused()),
};

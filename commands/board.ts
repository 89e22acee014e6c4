import { anywhereCommand, type Command } from '../src/discord/command.js';
import { findBoard, suggestBoards } from '../src/discord/features/board/flow.js';
import { MATCH } from './options.js';

export const board: Command = {
  definition: anywhereCommand('board', 'command.board').addStringOption(MATCH),
  run: (context) => findBoard(context, context.interaction.options.getString('match')),
  suggest: (context) => suggestBoards(context, context.interaction.options.getFocused()),
};

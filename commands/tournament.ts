import {
  type Command,
  chosen,
  numberOption,
  serverCommand,
  subcommand,
  textOption,
  userOption,
} from '../src/discord/command.js';
import {
  askToCancel,
  awardPairing,
  create,
  show,
  suggestTournaments,
} from '../src/discord/features/tournament/flow.js';
import { personOf } from '../src/discord/parts/place.js';
import { DUEL_MODES } from '../src/game/rules.js';
import { PACES } from '../src/service/service.js';
import { modeOption, PACE } from './options.js';

const MAX_NAME = 50;
const A_WEEK = 7 * 24 * 60;
const WHICH = textOption('name', 'option.tournament').setAutocomplete(true);

export const tournament: Command = {
  definition: serverCommand('tournament', 'command.tournament')
    .addSubcommand(
      subcommand('create', 'command.tournament.create')
        .addStringOption(textOption('name', 'option.tournamentName').setMaxLength(MAX_NAME))
        .addStringOption(modeOption('option.mode'))
        .addStringOption(PACE)
        .addIntegerOption(numberOption('starts_in', 'option.startsIn').setMinValue(1).setMaxValue(A_WEEK))
        .addIntegerOption(
          numberOption('best_of', 'option.bestOf').addChoices(
            [1, 3].map((value) => ({ name: `${value}`, value })),
          ),
        ),
    )
    .addSubcommand(subcommand('show', 'command.tournament.show').addStringOption(WHICH))
    .addSubcommand(
      subcommand('award', 'command.tournament.award')
        .addUserOption(userOption('captain', 'option.winner').setRequired(true))
        .addStringOption(WHICH),
    )
    .addSubcommand(subcommand('cancel', 'command.tournament.cancel').addStringOption(WHICH)),

  run(context) {
    const { options } = context.interaction;
    const name = options.getString('name');
    switch (options.getSubcommand()) {
      case 'show':
        return show(context, name);
      case 'award':
        return awardPairing(context, personOf(options.getUser('captain', true)), name);
      case 'cancel':
        return askToCancel(context, name);
      default:
        return create(context, {
          name,
          mode: chosen(options, 'mode', DUEL_MODES),
          pace: chosen(options, 'pace', PACES),
          minutes: options.getInteger('starts_in'),
          bestOf: options.getInteger('best_of'),
        });
    }
  },
  suggest: (context) => suggestTournaments(context, context.interaction.options.getFocused()),
};

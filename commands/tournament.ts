import {
  type Command,
  choiceOption,
  chosen,
  flagOption,
  numberOption,
  serverCommand,
  subcommand,
  textOption,
  userOption,
} from '../src/discord/command.js';
import { WEEKDAYS } from '../src/discord/features/tournament/calendar.js';
import { suggestTournaments } from '../src/discord/features/tournament/choosing.js';
import { create } from '../src/discord/features/tournament/create.js';
import { show } from '../src/discord/features/tournament/flow.js';
import { askToAward, askToCancel, remove } from '../src/discord/features/tournament/officiating.js';
import { personOf } from '../src/discord/parts/place.js';
import { DUEL_MODES } from '../src/game/rules.js';
import { FORMAT_NAMES } from '../src/game/tournament/formats.js';
import { PACES, type Person } from '../src/service/service.js';
import { ARENA_MINUTES } from '../src/service/tournaments/creating.js';
import { modeOption, paceOption } from './options.js';

const MAX_NAME = 50;
const A_WEEK = 7 * 24 * 60;
const WHICH = textOption('name', 'option.tournament').setAutocomplete(true);

export const tournament: Command = {
  definition: serverCommand('tournament', 'command.tournament')
    .addSubcommand(
      subcommand('create', 'command.tournament.create')
        .addStringOption(textOption('name', 'option.tournamentName').setMaxLength(MAX_NAME))
        .addStringOption(modeOption('option.mode'))
        .addStringOption(paceOption('option.pace'))
        .addIntegerOption(numberOption('starts_in', 'option.startsIn').setMinValue(1).setMaxValue(A_WEEK))
        .addIntegerOption(
          numberOption('best_of', 'option.bestOf').addChoices(
            [1, 3].map((value) => ({ name: `${value}`, value })),
          ),
        )
        .addStringOption(
          choiceOption('format', 'option.format', FORMAT_NAMES, (format) => `format.${format}`),
        )
        .addIntegerOption(
          numberOption('minutes', 'option.minutes')
            .setMinValue(ARENA_MINUTES.min)
            .setMaxValue(ARENA_MINUTES.max),
        )
        .addStringOption(choiceOption('day', 'option.day', WEEKDAYS, (day) => `day.${day}`))
        .addStringOption(textOption('time', 'option.time'))
        .addBooleanOption(flagOption('weekly', 'option.weekly')),
    )
    .addSubcommand(subcommand('show', 'command.tournament.show').addStringOption(WHICH))
    .addSubcommand(
      subcommand('award', 'command.tournament.award')
        .addUserOption(userOption('captain', 'option.winner').setRequired(true))
        .addStringOption(WHICH),
    )
    .addSubcommand(
      subcommand('remove', 'command.tournament.remove')
        .addUserOption(userOption('captain', 'option.entrant').setRequired(true))
        .addStringOption(WHICH),
    )
    .addSubcommand(subcommand('cancel', 'command.tournament.cancel').addStringOption(WHICH)),

  run(context) {
    const { options } = context.interaction;
    const name = options.getString('name');
    const captain = (): Person =>
      personOf(options.getUser('captain', true), context.interaction.guildId, options.getMember('captain'));
    switch (options.getSubcommand()) {
      case 'show':
        return show(context, name);
      case 'award':
        return askToAward(context, captain(), name);
      case 'remove':
        return remove(context, captain(), name);
      case 'cancel':
        return askToCancel(context, name);
      default:
        return create(context, {
          name,
          mode: chosen(options, 'mode', DUEL_MODES),
          pace: chosen(options, 'pace', PACES),
          format: chosen(options, 'format', FORMAT_NAMES) ?? 'knockout',
          minutes: options.getInteger('minutes'),
          startsIn: options.getInteger('starts_in'),
          day: chosen(options, 'day', WEEKDAYS),
          time: options.getString('time'),
          weekly: options.getBoolean('weekly') ?? false,
          bestOf: options.getInteger('best_of'),
        });
    }
  },
  suggest: (context) => suggestTournaments(context, context.interaction.options.getFocused()),
};

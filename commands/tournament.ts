import type { SlashCommandIntegerOption, SlashCommandStringOption } from '@discordjs/builders';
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
import { edit } from '../src/discord/features/tournament/edit.js';
import { show } from '../src/discord/features/tournament/flow.js';
import { askToAward, askToCancel, remove } from '../src/discord/features/tournament/officiating.js';
import { personOf } from '../src/discord/parts/place.js';
import { DUEL_MODES } from '../src/game/rules.js';
import { FORMAT_NAMES } from '../src/game/tournament/formats.js';
import type { PlainKey } from '../src/locales/words.js';
import { PACES, type Person } from '../src/service/service.js';
import { ARENA_MINUTES } from '../src/service/tournaments/creating.js';
import { modeOption, paceOption } from './options.js';

const MAX_NAME = 50;
const A_WEEK = 7 * 24 * 60;
const nameOption = (name: string, key: PlainKey): SlashCommandStringOption =>
  textOption(name, key).setMaxLength(MAX_NAME);
const dayOption = (key: PlainKey): SlashCommandStringOption =>
  choiceOption('day', key, WEEKDAYS, (day) => `day.${day}`);
const startsInOption = (key: PlainKey): SlashCommandIntegerOption =>
  numberOption('starts_in', key).setMinValue(1).setMaxValue(A_WEEK);
const minutesOption = (key: PlainKey): SlashCommandIntegerOption =>
  numberOption('minutes', key).setMinValue(ARENA_MINUTES.min).setMaxValue(ARENA_MINUTES.max);
const WHICH = textOption('name', 'option.tournament').setAutocomplete(true);

export const tournament: Command = {
  definition: serverCommand('tournament', 'command.tournament')
    .addSubcommand(
      subcommand('create', 'command.tournament.create')
        .addStringOption(nameOption('name', 'option.tournamentName'))
        .addStringOption(modeOption('option.mode'))
        .addStringOption(paceOption('option.pace'))
        .addIntegerOption(startsInOption('option.startsIn'))
        .addIntegerOption(
          numberOption('best_of', 'option.bestOf').addChoices(
            [1, 3].map((value) => ({ name: `${value}`, value })),
          ),
        )
        .addStringOption(
          choiceOption('format', 'option.format', FORMAT_NAMES, (format) => `format.${format}`),
        )
        .addIntegerOption(minutesOption('option.minutes'))
        .addStringOption(dayOption('option.day'))
        .addStringOption(textOption('time', 'option.time'))
        .addBooleanOption(flagOption('weekly', 'option.weekly')),
    )
    .addSubcommand(
      subcommand('edit', 'command.tournament.edit')
        .addStringOption(WHICH)
        .addStringOption(nameOption('rename', 'option.tournamentName'))
        .addIntegerOption(startsInOption('option.newStartsIn'))
        .addStringOption(dayOption('option.newDay'))
        .addStringOption(textOption('time', 'option.time'))
        .addStringOption(modeOption('option.mode'))
        .addStringOption(paceOption('option.pace'))
        .addIntegerOption(minutesOption('option.newMinutes')),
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
    const terms = {
      mode: chosen(options, 'mode', DUEL_MODES),
      pace: chosen(options, 'pace', PACES),
      minutes: options.getInteger('minutes'),
    };
    const when = {
      startsIn: options.getInteger('starts_in'),
      day: chosen(options, 'day', WEEKDAYS),
      time: options.getString('time'),
    };
    switch (options.getSubcommand()) {
      case 'edit':
        return edit(context, name, { ...terms, name: options.getString('rename') }, when);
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
          ...terms,
          ...when,
          format: chosen(options, 'format', FORMAT_NAMES) ?? 'knockout',
          weekly: options.getBoolean('weekly') ?? false,
          bestOf: options.getInteger('best_of'),
        });
    }
  },
  suggest: (context) => suggestTournaments(context, context.interaction.options.getFocused()),
};

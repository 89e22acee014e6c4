import { ContextMenuCommandBuilder } from '@discordjs/builders';
import { ApplicationCommandType } from 'discord.js';
import { refuse } from '../src/discord/answering/answers.js';
import { issueChallenge } from '../src/discord/answering/challenging.js';
import {
  ANYWHERE,
  anywhereCommand,
  type Command,
  choiceOption,
  chosen,
  userOption,
} from '../src/discord/command.js';
import { strategyKey } from '../src/discord/parts/names.js';
import { DUEL_MODES } from '../src/game/rules.js';
import { PILOTS } from '../src/service/matches/challenges.js';
import { PACES } from '../src/service/service.js';
import { LEVELS } from '../src/strategy/index.js';
import { customRules, FLEET, modeOption, paceOption, SIZE, TOUCHING } from './options.js';

export const challenge: Command = {
  definition: anywhereCommand('challenge', 'command.challenge')
    .addUserOption(userOption('opponent', 'option.opponent'))
    .addStringOption(modeOption('option.mode'))
    .addStringOption(choiceOption('level', 'option.level', LEVELS, (level) => `level.${level}`))
    .addStringOption(paceOption('option.pace'))
    .addIntegerOption(SIZE)
    .addStringOption(FLEET)
    .addBooleanOption(TOUCHING)
    .addStringOption(choiceOption('strategy', 'option.strategy', PILOTS, strategyKey)),

  run(context) {
    const { options } = context.interaction;
    const custom = customRules(options);
    if (!custom.ok) return refuse(context, custom.refusal);
    return issueChallenge(
      context,
      { user: options.getUser('opponent'), member: options.getMember('opponent') },
      {
        ...custom.value,
        mode: chosen(options, 'mode', DUEL_MODES),
        level: chosen(options, 'level', LEVELS),
        pace: chosen(options, 'pace', PACES),
        strategy: chosen(options, 'strategy', PILOTS),
      },
    );
  },

  onUser: {
    definition: new ContextMenuCommandBuilder()
      .setName('Challenge')
      .setType(ApplicationCommandType.User)
      .setIntegrationTypes(ANYWHERE.installs)
      .setContexts(ANYWHERE.contexts),
    run: (context) =>
      issueChallenge(
        context,
        { user: context.interaction.targetUser, member: context.interaction.targetMember },
        { mode: null, level: null, pace: null, strategy: null },
      ),
  },
};

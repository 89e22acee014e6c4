import { SlashCommandChannelOption } from '@discordjs/builders';
import { ChannelType, PermissionFlagsBits } from 'discord.js';
import { tell } from '../src/discord/answering/answers.js';
import {
  type Command,
  choiceOption,
  chosen,
  described,
  flagOption,
  serverCommand,
  subcommand,
  textOption,
  userOption,
} from '../src/discord/command.js';
import { runChecks } from '../src/discord/features/admin/check.js';
import { configure, confirmReset, findMatchToEnd } from '../src/discord/features/admin/flow.js';
import { readZones, suggestZones, whichZone } from '../src/discord/features/admin/zones.js';
import {
  readLanguage,
  suggestLanguages,
  unknownLanguage,
} from '../src/discord/features/preferences/languages.js';
import { personIn } from '../src/discord/parts/place.js';
import { DUEL_MODES } from '../src/game/rules.js';
import { PACES, REPORT_STYLES } from '../src/service/service.js';
import { modeOption, paceOption } from './options.js';

const HOME = described(new SlashCommandChannelOption(), 'channel', 'option.channel').addChannelTypes(
  ChannelType.GuildText,
  ChannelType.GuildAnnouncement,
);

export const admin: Command = {
  definition: serverCommand('admin', 'command.admin')
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .addSubcommand(
      subcommand('settings', 'command.admin.settings')
        .addStringOption(
          choiceOption('reports', 'option.reports', REPORT_STYLES, (style) => `choice.${style}`),
        )
        .addStringOption(modeOption('option.defaultMode'))
        .addStringOption(paceOption('option.defaultPace'))
        .addChannelOption(HOME)
        .addBooleanOption(flagOption('digest', 'option.digest'))
        .addStringOption(textOption('language', 'option.serverLanguage').setAutocomplete(true))
        .addStringOption(textOption('timezone', 'option.timezone').setAutocomplete(true)),
    )
    .addSubcommand(
      subcommand('check', 'command.admin.check').addBooleanOption(flagOption('dm', 'option.checkDm')),
    )
    .addSubcommand(
      subcommand('end', 'command.admin.end').addUserOption(userOption('captain', 'option.endCaptain')),
    )
    .addSubcommand(
      subcommand('reset', 'command.admin.reset').addUserOption(userOption('captain', 'option.resetCaptain')),
    ),

  async run(context) {
    const { options } = context.interaction;
    if (options.getSubcommand() === 'check') return runChecks(context, options.getBoolean('dm') ?? false);
    const captain = personIn(context.interaction, 'captain');
    if (options.getSubcommand() === 'end') return findMatchToEnd(context, captain?.id ?? null);
    if (options.getSubcommand() === 'reset') return confirmReset(context, captain);

    const [reports, mode] = [chosen(options, 'reports', REPORT_STYLES), chosen(options, 'mode', DUEL_MODES)];
    const pace = chosen(options, 'pace', PACES);
    const [channel, digest, typed] = [
      options.getChannel('channel'),
      options.getBoolean('digest'),
      options.getString('language'),
    ];
    const language = typed === null ? null : readLanguage(context.t, typed);
    if (language === undefined) return tell(context, unknownLanguage(context.t));
    const zone = options.getString('timezone');
    const zones = zone === null ? [] : await readZones(zone, context.service.now());
    if (zone !== null && zones.length !== 1) return tell(context, whichZone(context.t, zones));
    const [timezone] = zones;
    return configure(context, {
      ...(timezone && { timezone }),
      ...(reports && { reports }),
      ...(mode && { mode }),
      ...(pace && { pace }),
      ...(channel && { channelId: channel.id }),
      ...(digest !== null && { digest }),
      ...(typed !== null && { language }),
    });
  },
  suggest(context) {
    const { name, value } = context.interaction.options.getFocused(true);
    return name === 'timezone' ? suggestZones(context, value) : suggestLanguages(context, value);
  },
};

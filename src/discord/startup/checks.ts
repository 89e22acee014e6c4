import { ApplicationCommandType } from 'discord.js';
import { messageOf } from '../../host/errors.js';
import { type Finding, fine, note, problem } from '../../host/finding.js';
import type { Settings } from '../../host/settings.js';
import type { BotApi } from '../transport/api.js';
import {
  type Application,
  endpointWarning,
  installUrl,
  inviteUrl,
  pauseBeforeLogin,
  pauseWarning,
  portalUrl,
  readApplication,
  readLogins,
} from './application.js';
import {
  type Definition,
  EVERYWHERE,
  isEntryPoint,
  isForUsers,
  isNotInServer,
  NOT_IN_SERVER,
  type Registered,
  readCommands,
  type Subject,
} from './registration.js';
import { restFor } from './token.js';

/** Reads what Discord holds for the application. It changes nothing, and spends no login. */
export async function checkDiscord(
  settings: Settings,
  definitions: readonly Definition[],
): Promise<Finding[]> {
  const rest = restFor(settings.token, settings.apiUrl);
  const api: BotApi = { asBot: (request) => rest.request(request) };
  let application: Application;
  try {
    application = await readApplication(api);
  } catch (error) {
    return [unanswered('Application', error)];
  }
  const subject = { api, application, settings, definitions };
  return [
    application.hasEndpoint
      ? problem('Endpoint', endpointWarning(application))
      : fine('Endpoint', 'No Interactions Endpoint URL is set, so commands reach the bot.'),
    checkUserInstall(subject),
    ...(application.isPublic ? [checkLinks(subject)] : []),
    await checkCommands(subject).catch((error: unknown) => unanswered('Commands', error)),
    await checkLogins(subject).catch((error: unknown) => unanswered('Logins', error)),
  ];
}

function unanswered(subject: string, error: unknown): Finding {
  const reason = messageOf(error).split('\n', 1)[0] || 'no reason given';
  return problem(subject, `Discord did not say (${reason}). See https://discordstatus.com, and try again.`);
}

function checkUserInstall({ application, settings }: Subject): Finding {
  const steps = [
    ...(settings.guildId ? ['unset DISCORD_GUILD_ID'] : []),
    ...(application.allowsUserInstall
      ? []
      : [`tick User Install at ${portalUrl(application, 'installation')} and save`]),
  ];
  if (steps.length === 0) return fine('User install', `On: ${installUrl(application)}`);
  return note(
    'User install',
    `Off. To let people play in DMs, group DMs and servers without the bot, ${steps.join(', ')}, then restart the bot.`,
  );
}

function checkLinks({ application, settings }: Subject): Finding {
  const portal = portalUrl(application, 'information');
  const missing = [
    ...(application.termsUrl ? [] : [`Terms of service: set the URL at ${portal}`]),
    ...(application.privacyUrl ? [] : [`Privacy policy: set the URL at ${portal}`]),
    ...(settings.supportUrl ? [] : ['Support: set SUPPORT_URL.']),
  ];
  if (missing.length === 0) return fine('Public bot', 'It has terms, a privacy policy and a support link.');
  return note('Public bot', ['Anyone can invite it, but /help lacks these links.', ...missing].join('\n'));
}

function keyOf({ name, type = ApplicationCommandType.ChatInput }: Definition | Registered): string {
  return type === ApplicationCommandType.ChatInput ? `/${name}` : name;
}

async function checkCommands(subject: Subject): Promise<Finding> {
  const { application, settings, definitions } = subject;
  const { guildId } = settings;
  const read = async (scope: string): Promise<Registered[]> =>
    (await readCommands(subject, scope)).filter((command) => !isEntryPoint(command));
  let registered: Registered[];
  try {
    registered = await read(guildId ?? EVERYWHERE);
  } catch (error) {
    if (!guildId || !isNotInServer(error)) throw error;
    return problem('Commands', `${NOT_IN_SERVER}\n${inviteUrl(application)}`);
  }
  if (registered.length === 0)
    return problem('Commands', 'None is registered. Start the bot, which does that.');

  const [ours, theirs] = [definitions.map(keyOf), registered.map(keyOf)];
  const differing = [...ours, ...theirs].filter((key) => !ours.includes(key) || !theirs.includes(key));
  if (differing.length > 0) {
    return problem(
      'Commands',
      `Discord's list differs from this release's in ${differing.join(', ')}. Restart the bot, and see that no other program uses its token.`,
    );
  }
  if (guildId && (await read(EVERYWHERE)).some((command) => ours.includes(keyOf(command)))) {
    return problem(
      'Commands',
      'They are registered for every server too, so this one lists them twice. Start the bot once without DISCORD_GUILD_ID, then set it again.',
    );
  }
  const wantsUsers = !guildId && application.allowsUserInstall && definitions.some(isForUsers);
  if (wantsUsers && !registered.some(isForUsers)) {
    return problem(
      'Commands',
      'User install is on, but they are registered for servers only. Restart the bot.',
    );
  }
  return fine(
    'Commands',
    `All ${ours.length} are registered ${guildId ? `in server ${guildId}` : EVERYWHERE}.`,
  );
}

async function checkLogins({ api, settings }: Subject): Promise<Finding> {
  const logins = await readLogins(api, settings);
  return pauseBeforeLogin(logins) > 0
    ? problem('Logins', pauseWarning(logins))
    : fine('Logins', `${logins.remaining} of today's ${logins.total} are left.`);
}

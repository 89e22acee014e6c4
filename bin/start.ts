import { askForToken, verifyToken } from '../src/discord/startup/set-up.js';
import type { Identity } from '../src/discord/startup/sign-in.js';
import { codeOf, messageOf } from '../src/host/errors.js';
import { createLog, type Log } from '../src/host/log.js';
import { keepMemoryLow } from '../src/host/memory.js';
import { Problem } from '../src/host/problem.js';
import { readSettings, type Settings } from '../src/host/settings.js';
import { logStrayErrors, stopRequested } from '../src/host/shutdown.js';
import { claimDatabase, type Database, openDatabase } from '../src/store/database/index.js';
import { keepDailyBackups } from './daily-backups.js';

function greet({ name, inviteUrl, installUrl, warnings }: Identity, { guildId }: Settings): void {
  const lines = [
    `Harbor Clash is running as ${name}. Invite it to a server:\n${inviteUrl}`,
    installUrl && `Or add it to your account, to play in any chat:\n${installUrl}`,
    guildId && 'DISCORD_GUILD_ID is set, so slash commands appear in that server only, and not in DMs.',
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
  console.log(lines.filter(Boolean).join('\n'));
}

/** Runs the bot until it is asked to stop, or until Discord shuts it out, which is returned. */
async function runBot(settings: Settings, database: Database, log: Log): Promise<Problem | undefined> {
  // Loaded this late so that a mistake in the settings is reported at once.
  const { startBot } = await import('../src/discord/bot.js');
  const { commands } = await import('../commands/index.js');
  const stopped = stopRequested(log);
  const bot = await Promise.race([startBot({ settings, database, log, commands }), stopped]).catch((err) => {
    if (err instanceof Problem) throw err;
    log.debug({ err }, 'Could not sign in');
    throw new Problem(
      `Could not finish signing in to Discord (${codeOf(err) || messageOf(err)}). Check the network connection and https://discordstatus.com, then start again. LOG_LEVEL=debug tells more.`,
    );
  });
  if (!bot) return undefined;
  greet(bot.identity, settings);
  keepDailyBackups(settings, log);
  const problem = await Promise.race([bot.failed, stopped]);
  await bot.stop();
  return problem;
}

export async function start(): Promise<never> {
  keepMemoryLow();
  const saved = readSettings();
  const log = createLog(saved.logLevel);
  logStrayErrors(log);
  const token = saved.token ?? (await askForToken(saved.apiUrl));
  const release = claimDatabase(saved.databaseUrl);
  const database = await openDatabase(saved.databaseUrl, log);
  try {
    await verifyToken(token, saved.apiUrl);
    const problem = await runBot({ ...saved, token }, database, log);
    if (problem) throw problem;
  } finally {
    await database.close();
    release();
  }
  // Idle sockets and a login cut short would keep the process alive.
  process.exit(0);
}

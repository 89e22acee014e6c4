import { z } from 'zod';
import { faultInDatabaseUrl, isPostgresUrl, sqliteFileExists, sqlitePath } from './database-url.js';
import { readEnvFile } from './env-file.js';
import { LOG_LEVELS, type LogLevel } from './log.js';
import { expandHome, MEANS_NO, MEANS_YES, unexpandedIn } from './paths.js';
import { Problem } from './problem.js';
import { tidy } from './text.js';

export interface Settings {
  token: string;
  databaseUrl: string;
  /** The folder for daily backups. */
  backupDir?: string | undefined;
  guildId: string | undefined;
  apiUrl: string | undefined;
  logLevel: LogLevel;
  /** The shards that this process runs; undefined for all that Discord recommends. */
  shards: { count: number; ids: number[] } | undefined;
  metrics: { host: string; port: number } | undefined;
  /** The port that a hosting platform expects an answer on. */
  platformPort?: number | undefined;
  /** Where players can reach the host. */
  supportUrl?: string | undefined;
}

/** Only the bot needs a token, and it can ask for one. */
export type SavedSettings = Omit<Settings, 'token'> & { token: string | undefined };

export const ENV_FILE = '.env';

const MAX_PORT = 65_535;
const MAX_SHARDS = 4096;
const SHARD_IDS_HELP = 'must list shard numbers, such as 0,1 or 4-7';

export function cleanToken(pasted: string): string {
  return tidy(tidy(pasted).replace(/^Bot\s+/i, ''));
}

function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const help = `must be a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, help).transform(Number).pipe(z.number(help).min(min, help).max(max, help));
}

const databaseUrl = z.string().superRefine((url, context) => {
  const fault = faultInDatabaseUrl(url);
  if (fault) context.addIssue(fault);
});

const backupDir = z
  .string()
  .superRefine((path, context) => {
    const expected = 'must be the path of a folder, such as ./backups';
    const unexpanded = unexpandedIn(path);
    if (unexpanded) context.addIssue(`${expected}\n${unexpanded}`);
    else if (/^file:|..:\/\//.test(path) || MEANS_YES.test(path)) context.addIssue(`${expected}, or off`);
  })
  .transform((path) => (MEANS_NO.test(path) ? undefined : expandHome(path)));

const MAX_LINK = 500;

/** A link that players are shown. It is percent-encoded, so that it cannot break out of its Markdown. */
export const webLink = z
  .url({ protocol: /^https?$/, error: 'must be a web address that begins with https://' })
  .transform((url) => new URL(url).href)
  .pipe(z.string().max(MAX_LINK, `must be at most ${MAX_LINK} characters`));

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** The shards in `3` or `4-7`; none if it is neither. */
function shardsIn(part: string): number[] {
  const [, first, last = first] = /^(\d{1,4})(?:-(\d{1,4}))?$/.exec(part) ?? [];
  return first === undefined ? [] : range(Number(first), Number(last));
}

const shardIds = z
  .string()
  .transform((list) => list.replaceAll(/\s*[-–]\s*/g, '-').match(/[^\s,;[\]]+/g) ?? [])
  .transform((parts) => parts.map(shardsIn))
  .refine((parts) => parts.length > 0 && parts.every((ids) => ids.length > 0), SHARD_IDS_HELP)
  .transform((parts) => [...new Set(parts.flat())].sort((a, b) => a - b));

// No message repeats the value, which may be a secret pasted on the wrong line.
export const variables = z.object({
  DISCORD_TOKEN: z.string().transform(cleanToken).optional(),
  DATABASE_URL: databaseUrl.default('file:./data/harbor-clash.db'),
  BACKUP_DIR: backupDir.optional(),
  DISCORD_GUILD_ID: z
    .string()
    .regex(/^\d{1,20}$/, "must be a server's ID: with Developer Mode on, right-click it and Copy Server ID")
    .optional(),
  DISCORD_API_URL: z
    .url({ protocol: /^https?$/, error: 'must be an address such as https://discord.com/api' })
    .transform((url) => url.replace(/(\/v10)?\/*$/, ''))
    .optional(),
  SUPPORT_URL: webLink.optional(),
  LOG_LEVEL: z
    .string()
    .transform((level) => level.normalize('NFKC').toLowerCase().replace('warning', 'warn'))
    .pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`))
    .default('info'),
  SHARD_COUNT: wholeNumber(1, MAX_SHARDS).optional(),
  SHARD_IDS: shardIds.optional(),
  METRICS_HOST: z.string().default('127.0.0.1'),
  METRICS_PORT: wholeNumber(1, MAX_PORT).optional(),
  // Other programs use this name too, so a value that is no port is theirs.
  PORT: wholeNumber(1, MAX_PORT).optional().catch(undefined),
});

function checkedShards(count: number | undefined, ids: number[] | undefined): Settings['shards'] {
  if (count === undefined) {
    if (ids) throw new Problem('SHARD_IDS needs SHARD_COUNT, the number of shards over all processes.');
    return undefined;
  }
  if (ids?.some((id) => id >= count)) {
    throw new Problem(`SHARD_IDS must be from 0 to ${count - 1}, since SHARD_COUNT is ${count}.`);
  }
  return { count, ids: ids ?? range(0, count - 1) };
}

/** Docker's env file, systemd and hosting panels pass on what follows a #, which a .env reader would drop. */
const COMMENT = /(^|\s)#/;

const CAUSE = 'ends in a # comment, which the environment passes on as part of the value';

/**
 * Why a value from the environment will not do, in words that follow its name. A comment that a bot has
 * already run with only earns a warning, so that an upgrade does not stop that bot.
 */
function faultInComment(name: string, value: string, warn: (text: string) => void): string | undefined {
  if (!COMMENT.test(value)) return undefined;
  if (name === 'PORT') {
    warn(`PORT ${CAUSE}, so it is ignored.`);
    return undefined;
  }
  if (name === 'DATABASE_URL' && !isPostgresUrl(value) && sqliteFileExists(value)) {
    warn(
      `DATABASE_URL ${CAUSE}. A database exists under that name, so it is used: "${sqlitePath(value)}". Before you remove the comment, stop the bot and give that file, and any -wal file beside it, the name that you meant.`,
    );
    return undefined;
  }
  return `${CAUSE}. Put the comment on a line of its own`;
}

function printWarning(text: string): void {
  console.error(`Warning: ${text}`);
}

/** The environment wins over the file, and an empty value counts as not set. */
function readVariables<T>(
  schema: z.ZodType<T> & { shape: object },
  environment: NodeJS.ProcessEnv,
  file: string,
  warn = printWarning,
): T {
  const given = [...readEnvFile(file), ...Object.entries(environment)]
    .map(([name, value]) => [name, tidy(value ?? '')])
    .filter(([, value]) => value !== '');
  const { data, error } = schema.safeParse(Object.fromEntries(given));
  const faults = new Map(error?.issues.map(({ path, message }) => [path.join(), message]));
  for (const name of Object.keys(schema.shape)) {
    // The comment is the cause of whatever else is wrong with the value, so its fault takes that one's place.
    const fault = faultInComment(name, tidy(environment[name] ?? ''), warn);
    if (fault) faults.set(name, fault);
  }
  if (error || faults.size > 0) {
    const lines = [...faults].map(([name, fault]) => `${name} ${fault}.`);
    throw new Problem([...lines, `Correct this in ${file} or in the environment.`].join('\n'));
  }
  return data;
}

export function readSettings(environment = process.env, file = ENV_FILE, warn = printWarning): SavedSettings {
  const data = readVariables(variables, environment, file, warn);
  return {
    token: data.DISCORD_TOKEN,
    databaseUrl: data.DATABASE_URL,
    backupDir: data.BACKUP_DIR,
    guildId: data.DISCORD_GUILD_ID,
    apiUrl: data.DISCORD_API_URL,
    supportUrl: data.SUPPORT_URL,
    logLevel: data.LOG_LEVEL,
    shards: checkedShards(data.SHARD_COUNT, data.SHARD_IDS),
    metrics:
      data.METRICS_PORT === undefined ? undefined : { host: data.METRICS_HOST, port: data.METRICS_PORT },
    platformPort: data.PORT,
  };
}

interface HttpSettings extends Pick<Settings, 'databaseUrl' | 'logLevel'> {
  host: string;
  port: number;
}

const httpVariables = variables.extend({
  // The default is not the bot's file, since a SQLite file serves one process.
  DATABASE_URL: databaseUrl.default('file:./data/harbor-clash-http.db'),
  HTTP_HOST: z
    .string()
    .transform((host) => host.replace(/^\[(.+)\]$/, '$1'))
    .default('127.0.0.1'),
  HTTP_PORT: wholeNumber(0, MAX_PORT).default(8080),
});

export function readHttpSettings(environment = process.env, file = ENV_FILE): HttpSettings {
  const data = readVariables(httpVariables, environment, file);
  return {
    host: data.HTTP_HOST,
    port: data.HTTP_PORT,
    databaseUrl: data.DATABASE_URL,
    logLevel: data.LOG_LEVEL,
  };
}

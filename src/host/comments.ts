import { isPostgresUrl, sqliteFileExists, sqlitePath } from './database-url.js';

/** Docker's env file, systemd and hosting panels pass on what follows a #, which a .env reader would drop. */
const COMMENT = /(^|\s)#/;

const CAUSE = 'ends in a # comment, which the environment passes on as part of the value';

/**
 * Why a value from the environment will not do, in words that follow its name. A comment that a bot has
 * already run with only earns a warning, so that an upgrade does not stop that bot.
 */
export function faultInComment(
  name: string,
  value: string,
  warn: (text: string) => void,
): string | undefined {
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

import { execFile } from 'node:child_process';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { isPostgresUrl, sqlitePath } from '../src/host/database-url.js';
import { fieldOf, messageOf } from '../src/host/errors.js';
import type { Log } from '../src/host/log.js';
import { packageRoot } from '../src/host/package.js';
import type { Settings } from '../src/host/settings.js';
import { HOUR } from '../src/service/time.js';
import { backUpToday, NOT_FOR_POSTGRES } from '../src/store/database/backup.js';

/**
 * Keeps daily backups until this process ends. Each is made by `harbor-clash backup` in a process of its own,
 * because SQLite blocks the thread that copies, and moves must not wait for it.
 */
export function keepDailyBackups({ databaseUrl, backupDir }: Settings, log: Log): void {
  if (backupDir === undefined) return;
  if (isPostgresUrl(databaseUrl)) {
    log.warn(NOT_FOR_POSTGRES);
    return;
  }
  const [database, folder] = [sqlitePath(databaseUrl), resolve(backupDir)];
  const exiting = new AbortController();
  process.once('exit', () => exiting.abort());
  const program = join(packageRoot, 'dist/bin/harbor-clash.js');
  const backUpTo = (file: string): Promise<unknown> =>
    promisify(execFile)(process.execPath, [program, 'backup', file], {
      signal: exiting.signal,
      windowsHide: true,
    });

  async function look(): Promise<void> {
    try {
      const backup = await backUpToday(database, folder, new Date(), backUpTo);
      if (backup) log.info({ backup }, 'Made the daily backup');
    } catch (error) {
      const cause = String(fieldOf(error, 'stderr') || messageOf(error)).trim();
      log.error({ cause }, 'Could not make the daily backup, and will try again in an hour');
    }
    setTimeout(look, HOUR).unref();
  }
  void look();
}

import { resolve } from 'node:path';
import { createLog } from '../src/host/log.js';
import { readSettings } from '../src/host/settings.js';
import { backUpDatabase, restoreDatabase } from '../src/store/database/backup.js';
import type { Progress } from '../src/store/database/copy.js';

/** A line for each tenth of a table, which suits a terminal and a log file alike. */
function showProgress(): Progress {
  let shown = '';
  return (model, copied, total) => {
    const step = `${model} ${Math.floor((10 * copied) / total)}`;
    if (step !== shown) console.log(`${model}: ${copied} of ${total} rows`);
    shown = step;
  };
}

export async function backup(file: string): Promise<void> {
  const { databaseUrl, logLevel } = readSettings();
  await backUpDatabase(databaseUrl, resolve(file), createLog(logLevel), showProgress());
  console.log(`Backed up to ${resolve(file)}`);
}

export function restore(file: string): void {
  const kept = restoreDatabase(readSettings().databaseUrl, resolve(file));
  console.log(`Restored ${resolve(file)}. You can start the bot.`);
  if (kept) console.log(`The database that it replaced is kept at ${kept}`);
}

export async function transfer(url: string): Promise<void> {
  const { databaseUrl, logLevel } = readSettings();
  // The module is loaded only here, so that the daily backup of a SQLite file does without Prisma's memory.
  const { transferDatabase } = await import('../src/store/database/copy.js');
  const rows = await transferDatabase(databaseUrl, url, createLog(logLevel), showProgress());
  console.log(`Copied and verified ${rows} rows. Set DATABASE_URL to the new database and start the bot.`);
}

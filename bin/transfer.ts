import { createLog } from '../src/host/log.js';
import { readSettings } from '../src/host/settings.js';
import { transferDatabase } from '../src/store/database/transfer.js';
import { showProgress } from './copy-progress.js';

export async function transfer(url: string): Promise<void> {
  const { databaseUrl, logLevel } = readSettings();
  const rows = await transferDatabase(databaseUrl, url, createLog(logLevel), showProgress());
  console.log(`Copied and verified ${rows} rows. Set DATABASE_URL to the new database and start the bot.`);
}

import { resolve } from 'node:path';
import { readSettings } from '../src/host/settings.js';
import { restoreDatabase } from '../src/store/database/restore.js';

export function restore(file: string): void {
  const kept = restoreDatabase(readSettings().databaseUrl, resolve(file));
  console.log(`Restored ${resolve(file)}. You can start the bot.`);
  if (kept) console.log(`The database that it replaced is kept at ${kept}`);
}

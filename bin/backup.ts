import { resolve } from 'node:path';
import { createLog } from '../src/host/log.js';
import { readSettings } from '../src/host/settings.js';
import { backUpDatabase } from '../src/store/database/backup.js';
import { showProgress } from './copy-progress.js';

export async function backup(file: string): Promise<void> {
  const { databaseUrl, logLevel } = readSettings();
  await backUpDatabase(databaseUrl, resolve(file), createLog(logLevel), showProgress());
  console.log(`Backed up to ${resolve(file)}`);
}

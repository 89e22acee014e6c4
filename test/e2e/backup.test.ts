import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchDatabaseUrl, scratchFolder } from '../support/database.js';
import { BIN, runNode } from '../support/run.js';
import { playHalfAMatch, startBotProcess, startDiscord } from '../support/short-match.js';

test('a match continues from a backup taken while the bot ran', async () => {
  const discord = await startDiscord();
  const bot = await startBotProcess(discord, { env: { DATABASE_URL: await scratchDatabaseUrl() } });
  const finish = await playHalfAMatch(discord);
  const backup = join(scratchFolder(), 'backup.db');
  expect(await runNode([BIN, 'backup', backup], bot.directory, bot.env)).toMatchObject({ status: 0 });
  await bot.kill();
  await startBotProcess(discord, { env: { DATABASE_URL: `file:${backup}` } });
  await finish();
});

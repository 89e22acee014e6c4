import { DiscordAPIError } from 'discord.js';
import { expect, test } from 'vitest';
import { createLog, type Log } from '../../src/host/log.js';
import { openDatabase } from '../../src/store/database/index.js';
import { scratchDatabaseUrl } from '../support/database.js';

const FLEET = 'B2 3 H';

function logged(write: (log: Log) => void) {
  const lines: string[] = [];
  write(createLog('info', { write: (line) => void lines.push(line) }));
  return lines.join('');
}

test.each(['interactions/12/SECRET/callback', 'webhooks/12/SECRET/messages/@original'])(
  "Discord's error for %s keeps its code and loses its token and body",
  (route) => {
    const body = { body: { content: FLEET } };
    const raw = { code: 10062, message: 'Unknown interaction' };
    const err = new DiscordAPIError(raw, 10062, 404, 'POST', `http://127.0.0.1/api/v10/${route}`, body);
    const line = logged((log) => log.error({ err: new Error('Not sent', { cause: err }) }, 'Failed'));
    expect(JSON.parse(line).err.cause).toMatchObject({ code: 10062, status: 404, message: raw.message });
    expect(line).not.toContain('SECRET');
    expect(line).not.toContain(FLEET);
  },
);

test("a parser's or Prisma's quotation of its input is left out, however the error is logged", async () => {
  const database = await openDatabase(await scratchDatabaseUrl(), createLog('silent'));
  const errors = await Promise.all([
    database.run((tables) => tables.match.create({ data: { id: FLEET } })).catch((error) => error),
    new Response(FLEET).json().catch((error) => error),
  ]);
  await database.close();
  for (const err of errors) {
    expect(err.message).toContain(FLEET);
    const lines = logged((log) => {
      log.error({ err }, 'Failed');
      log.error({ err });
      log.error(err);
      log.child({}).error({ error: err }, 'Failed');
    });
    expect(lines).toContain(err.name);
    expect(lines).not.toContain(FLEET);
  }
});

test('a bot token or a password is masked anywhere in a line', () => {
  const token = `${'M'.repeat(26)}.Gabcde.${'x'.repeat(38)}`;
  const line = logged((log) => log.info({ url: 'postgresql://me:hunter2@db/x' }, `Bot ${token}`));
  expect(JSON.parse(line)).toMatchObject({ url: 'postgresql://me:[secret]@db/x', msg: 'Bot [secret]' });
});

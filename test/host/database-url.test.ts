import { mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { faultInDatabaseUrl, sqlitePath } from '../../src/host/database-url.js';
import { scratchFolder } from '../support/database.js';
import { BIN, runNode } from '../support/run.js';

test.each([
  'file:./data/harbor-clash.db',
  'file:///var/lib/harbor.db?connection_limit=1',
  'file:./odd=name',
  'harbor',
  '~/data/bot.db',
  'offshore.db',
  'file:off',
  'file:///srv/%EF%BC%A1/%24bot.db',
  '\\\\nas\\c$\\bot.db',
  'my data/harbor clash.db',
  'data/a.db?connection_limit=1',
  '/srv/bots/me@home/2026-01-01T10:00.db',
  'C:\\Users\\Zoë\\harbor.db',
  'C://bots/harbor.db',
  'postgres://owner:ab%25de12@db/harbor',
  'postgresql://owner:%C3%A9@db:5432/harbor?sslmode=require',
  'postgresql://owner:100%sure@db/harbor',
])('%s is taken', (url) => {
  expect(faultInDatabaseUrl(url)).toBeUndefined();
});

test.each([
  ["psql 'postgresql://owner:hunter2@db/harbor'", 'something before postgresql://'],
  ['DATABASE_URL=postgres://owner:hunter2@db/harbor', 'something before postgresql://'],
  ['"postgresql://owner:hunter2@db/harbor', 'something before postgresql://'],
  ['file:postgresql://owner:hunter2@db/harbor', 'something before postgresql://'],
  ['jdbc:postgresql://db/harbor?password=hunter2', 'something before postgresql://'],
  ['mysql://owner:hunter2@db/harbor', 'another kind of address'],
  ['psql -h db -U owner harbor', 'a command'],
  ['PGPASSWORD=hunter2 psql -h db', 'name=value'],
  ['Host=db;Username=owner;Password=hunter2', 'name=value'],
  ['my-owner:hunter2@db/harbor', 'without its postgresql://'],
  ['postgresql//owner:hunter2@db/harbor', 'without its postgresql://'],
  ['db.example.com:5432/harbor', 'without its postgresql://'],
  [`\${{Postgres.DATABASE_URL}}`, 'not filled in'],
  ['$DATABASE_URL', 'not filled in'],
  ['file:$HOME/bot.db', 'not filled in'],
  ['/home/$USER/bot.db', 'not filled in'],
  ['file:%AppData%\\bot.db', 'not filled in'],
  ['$env:APPDATA\\bot.db', 'not filled in'],
  ['~ann/bot.db', 'not filled in'],
  ['false', 'Leave it empty'],
  ['OFF', 'Leave it empty'],
  ['<your database>', 'not filled in'],
  ['file:', 'must be a SQLite file'],
  ['postgresql://owner:hunter2%de12@db/harbor', '%25'],
])('%s is refused, without its password', (url, cause) => {
  expect(faultInDatabaseUrl(url)).toContain(cause);
  expect(faultInDatabaseUrl(url)).not.toMatch(/hunter2|already exists/);
});

test('a database that exists under a refused name is named, without the password', async () => {
  const folder = scratchFolder();
  const file = join(folder, "psql 'postgresql:/owner:hunter2@db/harbor");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, '');
  const DATABASE_URL = "psql 'postgresql://owner:hunter2@db/harbor?sslmode=require'";
  const { status, stderr } = await runNode([BIN], folder, { DATABASE_URL });
  expect(status).toBe(1);
  expect(stderr).toContain(`${folder}/psql 'postgresql`);
  expect(stderr).toContain('move it to data/harbor-clash.db');
  expect(stderr).not.toContain('hunter2');
});

test.each(['~/data/bot.db', 'file:~/data/bot.db'])('%s is in the home folder', (url) => {
  expect(sqlitePath(url)).toBe(join(homedir(), 'data/bot.db'));
});

test.each(['~/data/bot.db', 'file:~/bot.db', 'file:$HOME/bot.db', '%AppData%/bot.db', 'off'])(
  'a database that exists under the very name %s is not left behind',
  async (DATABASE_URL) => {
    const folder = scratchFolder();
    const file = join(folder, DATABASE_URL.replace('file:', ''));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, '');
    const { status, stderr } = await runNode([BIN], folder, { DATABASE_URL, HOME: scratchFolder() });
    expect(status).toBe(1);
    expect(stderr).toContain(`Its path is ${file}. To keep its matches`);
  },
);

import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { saveInEnvFile } from '../../src/host/env-file.js';
import { Problem } from '../../src/host/problem.js';
import { readHttpSettings, readSettings, variables } from '../../src/host/settings.js';
import { scratchFolder } from '../support/database.js';

function envFile(content?: string | Buffer) {
  const file = join(scratchFolder(), '.env');
  if (content !== undefined) writeFileSync(file, content);
  return file;
}

const CLEAN = 'DISCORD_TOKEN=abc.def\nLOG_LEVEL=warn\n';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

describe('reading', () => {
  test('the example file, like no file, gives the defaults', () => {
    const defaults = { databaseUrl: 'file:./data/harbor-clash.db', logLevel: 'info' };
    expect(readSettings({}, '.env.example')).toEqual(defaults);
    expect(readSettings({}, envFile())).toEqual(defaults);
  });

  test.each([
    ['clean', CLEAN],
    ['a byte-order mark', `\uFEFF${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['UTF-16', utf16(`\uFEFF${CLEAN}`)],
    ['big-endian UTF-16', utf16(`\uFEFF${CLEAN}`).swap16()],
    ['UTF-16 with no mark', utf16(CLEAN)],
    ['UTF-16 appended to UTF-8', Buffer.concat([Buffer.from('DISCORD_TOKEN=\n'), utf16(CLEAN)])],
    ['quotes', `DISCORD_TOKEN="abc.def"\nLOG_LEVEL='warn'`],
    ['curly quotes', 'DISCORD_TOKEN=“abc.def”\nLOG_LEVEL=‘warn’'],
    ['a Bot prefix', 'DISCORD_TOKEN="Bot abc.def"\nLOG_LEVEL=warn'],
    ['spaces and comments', '  export DISCORD_TOKEN = abc.def # mine\nLOG_LEVEL=\u00A0warn\t'],
    ['invisible characters', '\u200BDISCORD_TOKEN=abc.def\u200B\nLOG_LEVEL=warn'],
    ['other cases', 'discord_token=abc.def\nLOG_LEVEL=WARNING'],
    ['full-width letters', 'DISCORD_TOKEN=abc.def\nLOG_LEVEL=ｗａｒｎ'],
    ['empty values further down', `${CLEAN}DISCORD_TOKEN=\nDATABASE_URL=""\n`],
  ])('a file with %s', (_, content) => {
    expect(readSettings({}, envFile(content))).toEqual({
      token: 'abc.def',
      logLevel: 'warn',
      databaseUrl: 'file:./data/harbor-clash.db',
    });
  });

  test('the environment wins, unless it is empty', () => {
    const settings = readSettings({ DISCORD_TOKEN: '', LOG_LEVEL: 'debug' }, envFile(CLEAN));
    expect(settings).toMatchObject({ token: 'abc.def', logLevel: 'debug' });
  });

  test.each([
    ['10000', 10_000],
    ['/run/app.sock', undefined],
  ])('PORT=%s', (PORT, port) => {
    expect(readSettings({ PORT }, envFile()).platformPort).toBe(port);
  });

  test('a quoted Windows path keeps its backslashes', () => {
    const file = envFile('DATABASE_URL="file:C:\\new\\rooms.db"');
    expect(readSettings({}, file).databaseUrl).toBe('file:C:\\new\\rooms.db');
  });

  test.each(['', '/', '/v10', '/v10/'])('an API address ending in "%s"', (ending) => {
    const { apiUrl } = readSettings({ DISCORD_API_URL: `http://127.0.0.1:81/api${ending}` }, envFile());
    expect(apiUrl).toBe('http://127.0.0.1:81/api');
  });

  test.each([
    ['', [0, 1, 2, 3]],
    ['2', [2]],
    ['3, 0,0', [0, 3]],
    ['[0 2]', [0, 2]],
    ['1 - 3', [1, 2, 3]],
  ])('SHARD_IDS=%s', (ids, expected) => {
    expect(readSettings({ SHARD_COUNT: '4', SHARD_IDS: ids }, envFile()).shards).toEqual({
      count: 4,
      ids: expected,
    });
  });

  test.each([
    [{ DATABASE_URL: 'mysql://me:hunter2@db/x' }, 'DATABASE_URL must'],
    [{ DISCORD_GUILD_ID: 'hunter2' }, 'Copy Server ID'],
    [{ DISCORD_API_URL: 'localhost:80' }, 'DISCORD_API_URL must'],
    [{ BACKUP_DIR: 's3://me:hunter2@bucket' }, 'BACKUP_DIR must be the path of a folder'],
    [{ BACKUP_DIR: '$HOME/hunter2' }, 'Write the path in full'],
    [{ BACKUP_DIR: '%APPDATA%' }, 'Write the path in full'],
    [{ BACKUP_DIR: 'true' }, 'such as ./backups, or off'],
    [{ LOG_LEVEL: 'loud' }, 'LOG_LEVEL must be one of'],
    [{ METRICS_PORT: '70000' }, 'from 1 to 65535'],
    [{ SHARD_COUNT: '0' }, 'SHARD_COUNT must'],
    [{ SHARD_IDS: '0' }, 'needs SHARD_COUNT'],
    [{ SHARD_COUNT: '2', SHARD_IDS: '1,2' }, 'from 0 to 1'],
    [{ SHARD_COUNT: '9', SHARD_IDS: '3-1' }, 'SHARD_IDS must list'],
    [{ SHARD_COUNT: '9', SHARD_IDS: '0-99999999999' }, 'SHARD_IDS must list'],
  ])('%o is refused by name, without repeating the value', (environment, message) => {
    const read = () => readSettings(environment, envFile());
    expect(read).toThrow(Problem);
    expect(read).toThrow(message);
    expect(read).not.toThrow('hunter2');
  });

  test('a folder in place of the file is explained', () => {
    expect(() => readSettings({}, scratchFolder())).toThrow('must be a text file');
  });
});

describe('a trailing comment in the environment', () => {
  const names = Object.keys(variables.shape).filter((name) => name !== 'PORT');

  test.each([...names, 'HTTP_HOST', 'HTTP_PORT'])('is refused in %s', (name) => {
    for (const value of ['1 # hunter2', ' # hunter2', '"1"\t#hunter2']) {
      const read = () => readHttpSettings({ [name]: value }, envFile());
      expect(read).toThrow(new RegExp(`^${name} ends in a # comment.*\nCorrect this`));
      expect(read).not.toThrow('hunter2');
    }
  });

  test('names a database only if that one exists, and then with a warning', () => {
    const path = join(scratchFolder(), 'a.db # on the volume');
    const warnings: string[] = [];
    const read = () =>
      readSettings({ DATABASE_URL: `file:${path}` }, envFile(), (text) => warnings.push(text));
    expect(read).toThrow('DATABASE_URL ends in a # comment');
    writeFileSync(path, '');
    expect(read().databaseUrl).toBe(`file:${path}`);
    expect(warnings).toEqual([expect.stringContaining(path)]);
  });

  test('is not seen in a name, in quotes in the file, or in the variables of other programs', () => {
    const settings = readSettings({ DATABASE_URL: 'a#1.db', PS1: '$ # ' }, envFile('BACKUP_DIR="Bot #2"'));
    expect(settings).toMatchObject({ databaseUrl: 'a#1.db', backupDir: 'Bot #2' });
  });
});

test.each([
  ['~/backups', `${homedir()}/backups`],
  ['./off', './off'],
  ['Off', undefined],
  ['false', undefined],
  ['0', undefined],
])('BACKUP_DIR=%s is read as %s', (BACKUP_DIR, folder) => {
  expect(readSettings({ BACKUP_DIR }, envFile()).backupDir).toBe(folder);
});

describe('saving', () => {
  test('a new file is the example with the value filled in, for its owner alone', () => {
    const file = envFile();
    saveInEnvFile(file, 'DISCORD_TOKEN', 'abc');
    const example = readFileSync('.env.example', 'utf8');
    expect(readFileSync(file, 'utf8')).toBe(example.replace('DISCORD_TOKEN=', '$&abc'));
    if (process.platform !== 'win32') expect(statSync(file).mode & 0o077).toBe(0);
  });

  test('an existing file keeps its other lines', () => {
    const file = envFile(utf16('\uFEFF# Café\r\nLOG_LEVEL=warn\r\n'));
    saveInEnvFile(file, 'DISCORD_TOKEN', 'abc');
    expect(readFileSync(file, 'utf8')).toBe('DISCORD_TOKEN=abc\n# Café\nLOG_LEVEL=warn\n');
  });
});

import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readHttpSettings } from '../../src/host/settings.js';
import { scratchFolder } from '../support/database.js';
import { examplesIn, runExample } from '../support/examples.js';
import { BIN, launch, runNode } from '../support/run.js';
import { clientOf, startApi } from './support.js';

async function serve(folder: string) {
  const { child, seen, ended } = launch(process.execPath, [BIN, 'serve'], folder, { HTTP_PORT: '0' });
  await expect.poll(() => seen.stdout + seen.stderr, { timeout: 50_000 }).toContain('/swagger');
  return { child, ended, ...clientOf(seen.stdout.match(/http:\/\/127\.0\.0\.1:\d+/)[0]) };
}

test('the built server needs no settings, serves its page, and keeps games through a crash', async () => {
  const folder = scratchFolder();
  const first = await serve(folder);
  for (const path of ['/', '/main.js', '/sea.js', '/style.css', '/font.woff2', '/swagger']) {
    expect([path, (await fetch(first.url + path)).status]).toEqual([path, 200]);
  }
  const id = await first.create();
  const shot = (await first.fire(id, 3, 4)).body;
  first.child.kill('SIGKILL');
  await first.ended;

  const second = await serve(folder);
  expect((await second.fire(id, 3, 4)).body).toEqual({ ...shot, alreadyShot: true });
  second.child.kill('SIGTERM');
  expect(await second.ended).toMatchObject({ status: 0, stderr: '' });
  const files = ['harbor-clash-http.db', 'harbor-clash.db'];
  expect(files.map((name) => existsSync(join(folder, 'data', name)))).toEqual([true, false]);
});

test('a port in use is named, with the fix', async () => {
  const { port } = new URL((await startApi()).url);
  expect(await runNode([BIN, 'serve'], scratchFolder(), { HTTP_PORT: port })).toMatchObject({
    status: 1,
    stderr: `Port ${port} is in use. Set HTTP_PORT to another.\n`,
  });
});

test('settings come from the environment, then the file, then the defaults', () => {
  const file = join(scratchFolder(), '.env');
  expect(readHttpSettings({}, file)).toMatchObject({ host: '127.0.0.1', port: 8080 });
  writeFileSync(file, 'HTTP_HOST="[::1]"\r\nHTTP_PORT=81\r\nDATABASE_URL=file:games.db\r\n');
  expect(readHttpSettings({ HTTP_HOST: '', HTTP_PORT: ' 82 ' }, file)).toMatchObject({
    host: '::1',
    port: 82,
    databaseUrl: 'file:games.db',
  });
  for (const HTTP_PORT of ['http', '-1', '65536']) {
    expect(() => readHttpSettings({ HTTP_PORT }, file)).toThrow('HTTP_PORT must be a whole number');
  }
});

test('the exchanges in the docs go as shown', async () => {
  const api = await startApi();
  let [shown, real] = ['', ''];
  for (const { code, next } of examplesIn('http-api.md', 'http')) {
    const [, method, path, body] = code.match(/^(\w+) (\S+)\n(.*)$/s);
    const answer = await api.send(method, path.replace(shown, real), body || undefined);
    if (answer.status === 201) [shown, real] = [JSON.parse(next).gameId, answer.body.gameId];
    expect(answer.body).toEqual(JSON.parse(next.replace(shown, real)));
  }
});

test('the shooting program in the docs wins', async () => {
  const [{ code, next }] = examplesIn('http-api.md', 'js');
  expect(await runExample(code, (await startApi()).url)).toEqual({ status: 0, stdout: next, stderr: '' });
});

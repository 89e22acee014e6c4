import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { version } from '../../src/host/package.js';
import { NPM_RELEASES } from './supplies.js';
import { documented, playAfter, shell } from './support.js';

test.each(NPM_RELEASES)(
  'installed from its packed file by npm %i, the bot plays a match, and names the fix for a missing binary',
  async (npm) => {
    const tarball = join(inject('supplies'), `harbor-clash-${version}.tgz`);
    const commands = documented('docs/hosting.md', 'path/to/harbor-clash-VERSION.tgz', tarball);
    const folder = join(await playAfter(npm, commands), 'my-bot');

    rmSync(join(folder, 'node_modules/better-sqlite3/build'), { recursive: true });
    const failureOf = (command: string) =>
      shell(
        npm,
        folder,
        `! DISCORD_API_URL=http://127.0.0.1:1 DISCORD_TOKEN=a.b.c npx harbor-clash ${command}`,
      );
    expect(await failureOf('doctor')).toMatch(/problem +Database +SQLite's binary is missing/);
    const fix = /SQLite's binary is missing.*\n(.+)/.exec(await failureOf('start'))?.[1];
    expect(await shell(npm, folder, `${fix}\nnpx harbor-clash stats`)).toMatch(/Matches +1\n/);
  },
);

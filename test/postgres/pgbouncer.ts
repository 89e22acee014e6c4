import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { freePort } from '../../scripts/postgres-server.js';
import { launch } from '../support/run.js';

/** Puts PgBouncer in front of a database until the test ends, and answers with the URL through it. */
export async function throughPgBouncer(databaseUrl: string, { mode = 'transaction', sessions = 2 } = {}) {
  const url = new URL(databaseUrl);
  const port = await freePort();
  // PgBouncer refuses to run as root, and its own user must be able to read this.
  const folder = mkdtempSync(join(tmpdir(), 'harbor-clash-pgbouncer-'));
  const user = process.getuid?.() === 0 ? ['--user=nobody'] : [];
  chmodSync(folder, 0o755);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'users'), `"${url.username}" "${url.password}"\n`);
  writeFileSync(
    join(folder, 'pgbouncer.ini'),
    `[databases]
${url.pathname.slice(1)} = host=${url.hostname} port=${url.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = ${mode}
default_pool_size = ${sessions}
`,
  );
  const PATH = `${process.env.PATH}${delimiter}/usr/sbin`;
  const { seen } = launch('pgbouncer', [...user, 'pgbouncer.ini'], folder, { PATH });
  await vi.waitFor(() => expect(seen.stderr).toContain('process up'), 20_000);
  url.port = `${port}`;
  return url.href;
}

import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

export interface PostgresServer {
  url: string;
  /** Stops the server as a power cut would, with no goodbye to its clients. */
  crash(): Promise<void>;
  start(): Promise<void>;
  /** Stops the server and deletes its data. */
  remove(): Promise<void>;
}

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

function programsFolder(): string {
  const debian = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folder = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...debian.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  ].find((candidate) => existsSync(join(candidate, 'initdb')));
  if (!folder) throw new Error('PostgreSQL is not installed, or its initdb is not on the PATH.');
  return folder;
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address();
  await once(server.close(), 'close');
  if (typeof address !== 'object' || !address) throw new Error('No loopback port is free.');
  return address.port;
}

/** A throwaway server on loopback, for tests and benchmarks. Given a certificate, it requires TLS. */
export async function startPostgres(tls?: { certificate: string; key: string }): Promise<PostgresServer> {
  const programs = programsFolder();
  const user = unprivilegedUser();
  const port = await freePort();
  const password = randomUUID();
  const folder = mkdtempSync(join(tmpdir(), 'harbor-clash-postgres-'));
  writeFileSync(join(folder, 'password'), password);
  if (user) chownSync(folder, user.uid, user.gid);

  async function run(program: string, ...args: string[]): Promise<void> {
    await promisify(execFile)(join(programs, program), ['-D', 'data', ...args], { cwd: folder, ...user });
  }
  const options = `-h 127.0.0.1 -p ${port} -k ''`;
  const start = (): Promise<void> => run('pg_ctl', 'start', '-l', 'log', '-o', options);
  const crash = (): Promise<void> => run('pg_ctl', 'stop', '-m', 'immediate');

  const login = ['-U', 'harbor', '--pwfile=password', '--auth=scram-sha-256'];
  await run('initdb', ...login, '--encoding=UTF8', '--no-locale', '--no-sync');
  if (tls) {
    const files = {
      'server.crt': tls.certificate,
      'server.key': tls.key,
      'postgresql.auto.conf': 'ssl = on',
      'pg_hba.conf': 'hostssl all all 127.0.0.1/32 scram-sha-256',
    };
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(folder, 'data', name), text, { mode: 0o600 });
      if (user) chownSync(join(folder, 'data', name), user.uid, user.gid);
    }
  }
  await start();
  return {
    url: `postgresql://harbor:${password}@127.0.0.1:${port}/postgres`,
    crash,
    start,
    async remove(): Promise<void> {
      if (existsSync(join(folder, 'data', 'postmaster.pid'))) await crash();
      rmSync(folder, { recursive: true });
    },
  };
}

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { listenOnLoopback } from '../../sandbox/loopback.js';

export const ROUND_TRIP = 100;

const CERTIFICATE = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=stand-in';

/** Puts TLS and a round trip's delay between a bot and the stand-in, for its API and its gateway. */
export interface Distance {
  /** The settings that send a bot this way. */
  readonly env: Record<string, string>;
  /** How many connections have been opened so far. */
  connections(): number;
  stop(): void;
}

export async function distanceTo(apiUrl: string): Promise<Distance> {
  const folder = mkdtempSync(join(tmpdir(), 'harbor-clash-tls-'));
  const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const files = ['-addext', 'subjectAltName=IP:127.0.0.1', '-out', cert, '-keyout', key];
  execFileSync('openssl', [...CERTIFICATE.split(' '), ...files], { stdio: 'pipe' });

  const secure = createTlsServer({ cert: readFileSync(cert), key: readFileSync(key) }, (socket) =>
    relay(socket, apiUrl, 0),
  );
  const secureUrl = await listenOnLoopback(secure);
  let connections = 0;
  const far: Server = createServer((socket) => {
    connections++;
    relay(socket, secureUrl, ROUND_TRIP);
  });
  const url = (await listenOnLoopback(far)).replace('http:', 'https:');
  return {
    env: { DISCORD_API_URL: `${url}/api`, NODE_EXTRA_CA_CERTS: cert },
    connections: () => connections,
    stop(): void {
      for (const server of [far, secure]) server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Passes bytes both ways, each after half a round trip. The first also wait for TCP's own handshake. */
function relay(client: Socket, url: string, roundTrip: number): void {
  const server = connect(Number(new URL(url).port), '127.0.0.1');
  const delay = (step: () => void): unknown => (roundTrip > 0 ? setTimeout(step, roundTrip / 2) : step());
  const pass = (from: Socket, to: Socket): void => {
    from.setNoDelay();
    from.on('data', (bytes) => delay(() => to.write(bytes)));
    from.on('close', () => delay(() => to.destroy()));
    // A reset is followed by a close, which is passed on.
    from.on('error', () => {});
  };
  pass(server, client);
  setTimeout(() => pass(client, server), roundTrip);
}

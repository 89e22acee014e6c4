import { once } from 'node:events';
import type { Server } from 'node:net';

/** Listens on loopback only, and returns the origin. Port 0 takes any free one. */
export async function listenOnLoopback(server: Server, port = 0): Promise<string> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = server.address();
  return `http://127.0.0.1:${typeof address === 'object' ? address?.port : port}`;
}

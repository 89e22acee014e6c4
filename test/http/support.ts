import { onTestFinished } from 'vitest';
import { secureRandom } from '../../src/game/random.js';
import { createLog } from '../../src/host/log.js';
import { buildServer } from '../../src/http/server.js';
import { openDatabase } from '../../src/store/database/index.js';
import { scratchDatabaseUrl } from '../support/database.js';

/** A shooting program's side of the API. A body that is a string is sent as it is. */
export function clientOf(url: string) {
  async function send(method: string, path: string, body?: unknown, headers = {}) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await fetch(url + path, { method, body: text, headers });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }
  const create = async (options = {}) => (await send('POST', '/games', options)).body.gameId;
  const fire = (id, x, y) => send('POST', `/games/${id}/shots`, { x, y });
  const get = async (path) => (await send('GET', path)).body;

  /** Fires row by row until the game is won. */
  async function win(id) {
    const { boardSize } = await get(`/games/${id}`);
    for (let cell = 0; cell < boardSize ** 2; cell++) {
      if ((await fire(id, cell % boardSize, Math.floor(cell / boardSize))).body.isWon) break;
    }
    return get(`/games/${id}`);
  }
  return { url, send, create, fire, get, win };
}

/** The server on loopback, with a database of its own and a clock that the test moves. */
export async function startApi(requestsAMinute?: number) {
  const logged: string[] = [];
  const log = createLog('warn', { write: (line) => logged.push(line) });
  const database = await openDatabase(await scratchDatabaseUrl(), log);
  const clock = { time: Date.UTC(2030, 0, 1) };
  const parts = { database, log, now: () => new Date(clock.time), random: secureRandom };
  let server = await buildServer(parts, requestsAMinute);
  onTestFinished(async () => {
    await server.close();
    await database.close();
  });
  const url = await server.listen({ host: '127.0.0.1', port: 0 });
  /** Starts again `downtime` later, on another port. */
  async function restart(downtime: number) {
    await server.close();
    clock.time += downtime;
    server = await buildServer(parts, requestsAMinute);
    return clientOf(await server.listen({ host: '127.0.0.1', port: 0 }));
  }
  return { ...clientOf(url), parts, database, clock, logged, restart };
}

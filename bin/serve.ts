import { secureRandom } from '../src/game/random.js';
import { codeOf } from '../src/host/errors.js';
import { createLog } from '../src/host/log.js';
import { Problem } from '../src/host/problem.js';
import { readHttpSettings } from '../src/host/settings.js';
import { logStrayErrors, stopRequested } from '../src/host/shutdown.js';
import { buildServer } from '../src/http/server.js';
import { claimDatabase, openDatabase } from '../src/store/database/index.js';

function cannotListen(error: unknown, port: number): Problem {
  const code = codeOf(error);
  if (code === 'EADDRINUSE') return new Problem(`Port ${port} is in use. Set HTTP_PORT to another.`);
  if (code === 'EACCES')
    return new Problem(`This user may not listen on port ${port}. Set HTTP_PORT to another.`);
  return new Problem(
    `Cannot listen on HTTP_HOST (${code}). It must be an address of this machine, like 127.0.0.1.`,
  );
}

export async function serve(): Promise<void> {
  const { host, port, databaseUrl, logLevel } = readHttpSettings();
  const log = createLog(logLevel);
  logStrayErrors(log);
  const release = claimDatabase(databaseUrl);
  const database = await openDatabase(databaseUrl, log);
  const server = await buildServer({ database, log, now: () => new Date(), random: secureRandom });
  try {
    const stopped = stopRequested(log);
    const address = await server.listen({ host, port }).catch((error) => {
      throw cannotListen(error, port);
    });
    console.log(`Play at ${address}/ and read the API at ${address}/swagger`);
    await stopped;
  } finally {
    await server.close();
    await database.close();
    release();
  }
}

import { createHash } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { secureRandom } from '../../src/game/random.js';
import { createLog } from '../../src/host/log.js';
import { challenge } from '../../src/service/matches/challenges.js';
import { createService } from '../../src/service/service.js';
import { openDatabase } from '../../src/store/database/index.js';
import { scratchDatabaseUrl } from '../support/database.js';
import { must } from '../support/engine.js';

export function caller(name: string) {
  const id = String(createHash('sha256').update(name).digest().readUInt32BE());
  return { id, name, username: name, requestId: null };
}

/** The service with no front end, on a real database and a clock that the test moves. */
export async function openService(parts = {}) {
  const logs = [];
  const log = createLog('warn', { write: (line) => void logs.push(JSON.parse(line)) });
  const url = await scratchDatabaseUrl();
  const database = await openDatabase(url, log);
  onTestFinished(() => database.close());
  const clock = { time: Date.UTC(2030, 0, 1) };
  const service = createService({
    database,
    log,
    random: secureRandom,
    now: () => new Date(clock.time),
    ...parts,
  });

  /** Between two people who are named after the server. */
  async function challengeIn(
    guildId: string,
    venue = { kind: 'server', guildId, channelId: '2', reach: 'bot' },
  ) {
    const setting = { venue, reports: 'single', language: 'en', pace: 'live' };
    const wish = {
      opponent: caller(`guest of ${guildId}`),
      mode: 'harbor',
      level: null,
      pace: null,
      strategy: null,
    };
    return must(await challenge(service, caller(`host of ${guildId}`), setting, wish));
  }
  return { service, url, database, clock, logs, challengeIn };
}

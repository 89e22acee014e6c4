import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { codeOf } from '../../../src/host/errors.js';
import { createLog } from '../../../src/host/log.js';
import { type Db, openDatabase } from '../../../src/store/database/index.js';
import { scratchFolder } from '../../support/database.js';

export const log = createLog('silent');

export function scratchFile() {
  return join(scratchFolder(), 'harbor-clash.db');
}

export async function open(url: string) {
  const database = await openDatabase(url, log);
  onTestFinished(() => database.close());
  return database;
}

export function addStanding(captainId: string) {
  const record = {
    score: 1.5,
    rating: 1500,
    deviation: 350,
    volatility: 0.06,
    wins: 1,
    losses: 0,
    streak: 1,
  };
  return (tables: Db) =>
    tables.standing.create({
      data: { guildId: '1', period: 'all', captainId, playedAt: new Date(0), ...record },
    });
}

export const countStandings = (tables: Db) => tables.standing.count();

export const failure = (attempt: Promise<unknown>) =>
  attempt.then(
    () => undefined,
    (error) => error,
  );

export const isUniqueViolation = (error: unknown) => codeOf(error) === 'P2002';

import { EventEmitter, once } from 'node:events';
import { expect, it } from 'vitest';
import { lockGuild, lockMatch } from '../../src/store/locks.js';
import { openService } from '../service/open-service.js';

it.each(['typed', 'raw'])('runs a transaction again when a %s query of it meets a deadlock', async (kind) => {
  const { database, logs, challengeIn } = await openService();
  const matchIds = { 1: (await challengeIn('1')).id, 2: (await challengeIn('2')).id };
  const lock = (db, key) => (kind === 'raw' ? lockMatch(db, matchIds[key]) : lockGuild(db, key));
  const locks = new EventEmitter();
  const bothHeld = Promise.all([once(locks, '1'), once(locks, '2')]);
  const lockBoth = (first: string, second: string) =>
    database.transaction(async (db) => {
      await lock(db, first);
      locks.emit(first);
      await bothHeld;
      await lock(db, second);
      return first;
    });

  expect(await Promise.all([lockBoth('1', '2'), lockBoth('2', '1')])).toEqual(['1', '2']);
  expect(logs[0].msg).toContain('deadlock');
});

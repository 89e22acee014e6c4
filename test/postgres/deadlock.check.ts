import { EventEmitter, once } from 'node:events';
import { expect, it } from 'vitest';
import { lockGuild, lockMatch } from '../../src/store/locks.js';
import { sql, updateMatches } from '../../src/store/sql.js';
import { openService } from '../service/open-service.js';
import { queryPostgres } from '../support/database.js';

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

it.each(['a transaction', 'the save of one match', 'a plain job'])(
  'tries %s again after a serialization failure, and writes once',
  async (kind) => {
    const { url, database, challengeIn } = await openService();
    const { id } = await challengeIn('1');
    // A sequence is not rolled back, so this fails only the first two updates of a match.
    await queryPostgres(
      url,
      `CREATE SEQUENCE tries;
      CREATE FUNCTION conflict() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF nextval('tries') <= 2 THEN RAISE serialization_failure; END IF;
        RETURN NEW;
      END $$;
      CREATE TRIGGER conflict BEFORE UPDATE ON "Match" FOR EACH ROW EXECUTE FUNCTION conflict()`,
    );
    const job = async (db) => {
      await db.fact.create({ data: { key: 'once', value: '' } });
      return updateMatches(db, { number: sql`"number" + 10` }, sql`"id" = ${id}`);
    };
    await (kind === 'a plain job'
      ? database.run(job)
      : database.transaction(job, kind === 'a transaction' ? 'anything' : 'one match'));
    expect(await queryPostgres(url, 'SELECT number FROM "Match"')).toEqual([{ number: 11 }]);
  },
);

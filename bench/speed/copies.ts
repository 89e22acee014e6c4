import { randomBytes } from 'node:crypto';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { z } from 'zod';
import { Duel } from './duel.js';
import type { Rig } from './rig.js';

type Row = Record<string, unknown>;
/** Runs SQL whose values are `$1`, `$2` and so on, in that order, and answers with its first row. */
type Query = (sql: string, values: unknown[]) => Promise<Row | undefined>;

async function inTransaction(rig: Rig, work: (query: Query) => Promise<void>): Promise<void> {
  const url = rig.bot.env.DATABASE_URL ?? '';
  if (rig.program.postgres) {
    const client = new pg.Client(url);
    await client.connect();
    await client.query('BEGIN');
    await work(async (sql, values) => (await client.query(sql, values)).rows[0]);
    await client.query('COMMIT');
    return client.end();
  }
  const db = new Sqlite(url.slice('file:'.length)).exec('BEGIN IMMEDIATE');
  await work(async (sql, values) => db.prepare<unknown[], Row>(sql.replaceAll(/\$\d+/g, '?')).get(values));
  db.exec('COMMIT').close();
}

/** Only the columns that `model` has are written, since releases differ. */
function insertLike(query: Query, table: string, model: Row, changed: Row): Promise<unknown> {
  const names = Object.keys(model);
  return query(
    `INSERT INTO "${table}" (${names.map((name) => `"${name}"`)})
     VALUES (${names.map((_, nth) => `$${nth + 1}`)}) RETURNING "id"`,
    names.map((name) => (name in changed ? changed : model)[name]),
  );
}

/**
 * Matches at all points of their battles, each with at least `shotsLeft` to go. One is really opened, and
 * the rest are copied from it behind the bot's back, which saves minutes. Each is posted by its next shot.
 */
export async function midBattle(rig: Rig, matches: number, shotsLeft: number): Promise<Duel[]> {
  const [{ id: modelId }] = (await Duel.open(rig, rig.addPair(), 0)).pair.captains;
  await rig.discord.idle();
  const duels = Array.from({ length: matches }, (_, seed) => new Duel(rig, rig.addPair(), seed));
  await inTransaction(rig, async (query) => {
    const model = await query('SELECT * FROM "Match" WHERE "firstId" = $1', [modelId]);
    const captain = await query('SELECT * FROM "Captain" WHERE "id" = $1', [modelId]);
    if (!model || !captain) throw new Error('The match to copy was not stored.');
    const snapshot = z.looseObject({}).parse(JSON.parse(String(model.snapshot)));
    for (const [nth, duel] of duels.entries()) {
      const { channel, captains } = duel.pair;
      for (const { id, name, username } of captains)
        await insertLike(query, 'Captain', captain, { id, name, username });
      await insertLike(query, 'Match', model, {
        id: randomBytes(12).toString('base64url'),
        channelId: channel.id,
        firstId: captains[0].id,
        secondId: captains[1].id,
        snapshot: JSON.stringify({ ...snapshot, match: duel.skip(nth % (duel.shotsLeft - shotsLeft)) }),
        ...{ posted: null, announced: model.news, announceAt: null, leaseHolder: null },
      });
    }
  });
  return duels;
}

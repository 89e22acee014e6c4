import { createHash } from 'node:crypto';
import Sqlite from 'better-sqlite3';
import { isPostgresUrl } from '../../host/database-url.js';
import type { Log } from '../../host/log.js';
import { Problem } from '../../host/problem.js';
import { Prisma, type PrismaClient } from '../generated/sqlite/client.js';
import { isOutage, markOutage } from './errors.js';
import type { Db } from './index.js';
import { readMigrations } from './migrations.js';
import { openPostgres, postgresClient, postgresWouldChange } from './postgres.js';
import { openSqlite } from './sqlite.js';
import { claimDatabase, existingSqlitePath } from './sqlite-file.js';

type Row = Record<string, unknown>;

/** What every one of Prisma's per-model APIs offers. */
interface Table {
  count(): Promise<number>;
  findMany(query: { where: object; orderBy: object[]; take: number }): Promise<Row[]>;
  createMany(query: { data: Row[] }): Promise<unknown>;
}

interface Model {
  name: string;
  /** The columns of its primary key. */
  key: string[];
}

const PAGE_SIZE = 1000;

/** Every model, parents before children. Prisma's client does not tell of keys, so the migrations do. */
export function allModels(): Model[] {
  const db = new Sqlite(':memory:');
  for (const { sql } of readMigrations('sqlite')) db.exec(sql);
  const keyOf = db.prepare<[string], string>('SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk');
  const parentsOf = db.prepare<[string], string>('SELECT "table" FROM pragma_foreign_key_list(?)');
  const withParents = (name: string): string[] => [...parentsOf.pluck().all(name).flatMap(withParents), name];
  const names = new Set(Object.values(Prisma.ModelName).flatMap(withParents));
  const models = [...names].map((name) => ({ name, key: keyOf.pluck().all(name) }));
  db.close();
  return models;
}

function tableOf(db: Db, { name }: Model): Table {
  return Reflect.get(db, name.charAt(0).toLowerCase() + name.slice(1));
}

/** Matches the rows after this one in key order, in a form that an index can serve. */
function after(row: Row, [column = '', ...rest]: string[]): object {
  const beyond = { [column]: { gt: row[column] } };
  return rest.length === 0 ? beyond : { [column]: { gte: row[column] }, OR: [beyond, after(row, rest)] };
}

/** All of a model's rows, a page at a time. */
async function* pagesOf(db: Db, model: Model): AsyncGenerator<Row[]> {
  const orderBy = model.key.map((column) => ({ [column]: 'asc' }));
  let where = {};
  for (;;) {
    const page = await tableOf(db, model).findMany({ where, orderBy, take: PAGE_SIZE });
    const last = page.at(-1);
    if (!last) return;
    yield page;
    where = after(last, model.key);
  }
}

export type Progress = (model: string, copied: number, total: number) => void;

const UNHURRIED = { maxWait: 10_000, timeout: 24 * 60 * 60 * 1000 };
/**
 * Serializable is the only isolation level that both databases offer, and it reads all rows as of one moment.
 */
const SNAPSHOT = { ...UNHURRIED, isolationLevel: 'Serializable' } as const;

/**
 * The checksum is a sum, so that the order of rows does not matter. The two databases sort text differently.
 */
function checksum(rows: Row[]): bigint {
  const hashes = rows.map((row) => createHash('sha256').update(JSON.stringify(row)).digest('hex'));
  return hashes.reduce((sum, hash) => sum + BigInt(`0x${hash}`), 0n);
}

async function copyModel(source: Db, target: Db, model: Model, progress: Progress): Promise<number> {
  const total = await tableOf(source, model).count();
  let copied = 0;
  let difference = 0n;
  for await (const page of pagesOf(source, model)) {
    await tableOf(target, model).createMany({ data: page });
    difference += checksum(page);
    copied += page.length;
    progress(model.name, copied, total);
  }
  for await (const page of pagesOf(target, model)) {
    difference -= checksum(page);
    // PostgreSQL ends a transaction that sits idle, and reading a large table back takes minutes.
    await source.$queryRaw`SELECT 1`;
  }
  if (copied !== total || difference !== 0n) {
    throw new Problem(`The copy of ${model.name} differs from the original, so nothing was kept.`);
  }
  return total;
}

/**
 * Copies every row, as of one moment, into an empty database, and reads each back to verify it.
 * Keeps all or nothing, closes both clients, and returns the number of rows.
 */
async function copyDatabase(from: PrismaClient, to: PrismaClient, progress: Progress): Promise<number> {
  const models = allModels();
  async function copyAll(source: Db, target: Db): Promise<number> {
    for (const model of models) {
      if ((await tableOf(target, model).count()) > 0) {
        throw new Problem(`The target already has ${model.name} rows. Use an empty database.`);
      }
    }
    let rows = 0;
    for (const model of models) rows += await copyModel(source, target, model, progress);
    return rows;
  }
  try {
    return await to
      .$transaction((target) => from.$transaction((source) => copyAll(source, target), SNAPSHOT), UNHURRIED)
      .catch(markOutage);
  } catch (error) {
    if (!isOutage(error)) throw error;
    throw new Problem(
      'The copy stopped because a database became full, locked or unreachable. Fix that and run it again.',
    );
  } finally {
    await Promise.all([from.$disconnect(), to.$disconnect()]);
  }
}

/** Copies a SQLite database into an empty PostgreSQL one, and returns the number of rows. */
export async function transferDatabase(
  from: string,
  to: string,
  log: Log,
  progress: Progress,
): Promise<number> {
  if (isPostgresUrl(from)) {
    throw new Problem('DATABASE_URL must name the SQLite file to copy from. Change it after the transfer.');
  }
  if (!isPostgresUrl(to))
    throw new Problem('Give the target as postgresql://user:password@host:5432/database');
  const path = existingSqlitePath(from);
  // A running bot would go on making moves that the copy lacks.
  const release = claimDatabase(path);
  try {
    const source = await openSqlite(path, log);
    return await copyDatabase(source, await openPostgres(to, log), progress);
  } finally {
    release();
  }
}

/** Copies a PostgreSQL database into an empty SQLite file. */
export async function copyPostgres(url: string, file: string, log: Log, progress: Progress): Promise<void> {
  if (await postgresWouldChange(url)) {
    throw new Problem(
      'This release has not run on that database. Back it up with the one that has, or pg_dump.',
    );
  }
  await copyDatabase(postgresClient(url, log), await openSqlite(file, log), progress);
  // A backup is recognised by not being in WAL mode, and has its clocks stopped when it is opened.
  new Sqlite(file).exec('PRAGMA journal_mode = DELETE').close();
}

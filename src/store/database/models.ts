import Sqlite from 'better-sqlite3';
import { Prisma } from '../generated/sqlite/client.js';
import type { Db } from './index.js';
import { readMigrations } from './migrations.js';

export type Row = Record<string, unknown>;

/** What every one of Prisma's per-model APIs offers. */
interface Table {
  count(): Promise<number>;
  findMany(query: { where: object; orderBy: object[]; take: number }): Promise<Row[]>;
  createMany(query: { data: Row[] }): Promise<unknown>;
}

export interface Model {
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

export function tableOf(db: Db, { name }: Model): Table {
  return Reflect.get(db, name.charAt(0).toLowerCase() + name.slice(1));
}

/** Matches the rows after this one in key order, in a form that an index can serve. */
function after(row: Row, [column = '', ...rest]: string[]): object {
  const beyond = { [column]: { gt: row[column] } };
  return rest.length === 0 ? beyond : { [column]: { gte: row[column] }, OR: [beyond, after(row, rest)] };
}

/** All of a model's rows, a page at a time. */
export async function* pagesOf(db: Db, model: Model): AsyncGenerator<Row[]> {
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

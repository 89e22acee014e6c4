import type { Prisma, PrismaClient } from '../generated/sqlite/client.js';
import type { Runner } from './group-commit.js';
import type { Driver } from './sqlite-driver.js';

/** Only SQLite has a `driver`. */
export type Db = Prisma.TransactionClient & { readonly driver?: Driver };

/** What differs between the two databases, once one is open. */
export interface Connection {
  readonly client: PrismaClient;
  readonly runner: Runner<Db>;
  /** How many jobs the runner may be handed at once. */
  readonly concurrency: number;
  /** What to tell the host if the first query fails. */
  explain(error: unknown): unknown;
}

import type { Prisma, PrismaClient } from '../generated/sqlite/client.js';
import type { Runner } from './group-commit.js';

export type Db = Prisma.TransactionClient;

/** What differs between the two databases, once one is open. */
export interface Connection {
  readonly client: PrismaClient;
  readonly runner: Runner<Db>;
  /** How many jobs the runner may be handed at once. */
  readonly concurrency: number;
  /** What to tell the host if the first query fails. */
  explain(error: unknown): unknown;
}

const TRANSACTION_LIMITS = { maxWait: 10_000, timeout: 60_000 };

export function runnerOf(client: PrismaClient): Runner<Db> {
  return {
    run: async (job) => job(client),
    transaction: (job) => client.$transaction(job, TRANSACTION_LIMITS),
  };
}

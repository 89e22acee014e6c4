import { Problem } from '../../host/problem.js';

const POOL_SIZE = 10;

export interface PostgresTarget {
  /** The database's name for messages, without the password. */
  readonly name: string;
  readonly connectionString: string;
  readonly poolSize: number;
}

/** Reads a URL as hosting services hand it out. */
export function postgresTarget(url: string): PostgresTarget {
  if (!URL.canParse(url)) {
    throw new Problem(
      'The PostgreSQL URL is malformed. Write it as postgresql://user:password@host:5432/database, with any # / ? @ or % in the password as %23 %2F %3F %40 or %25.',
    );
  }
  const parsed = new URL(url);
  const { host, pathname, searchParams } = parsed;
  if ((searchParams.get('schema') ?? 'public') !== 'public') {
    throw new Problem('Harbor Clash uses the public schema. Remove schema= from the PostgreSQL URL.');
  }
  const poolSize = Number(searchParams.get('connection_limit') ?? POOL_SIZE);
  if (!Number.isSafeInteger(poolSize) || poolSize < 1) {
    throw new Problem('connection_limit in the PostgreSQL URL must be a whole number, 1 or more.');
  }
  // To psql this means "verify against the usual authorities". The driver would look for a file.
  if (searchParams.get('sslrootcert') === 'system') {
    searchParams.delete('sslrootcert');
    searchParams.set('sslmode', 'verify-full');
  }
  // The driver verifies in these modes already, but warns at length that one day it will not.
  if (
    /^(prefer|require|verify-ca)$/.test(searchParams.get('sslmode') ?? '') &&
    !searchParams.has('uselibpqcompat')
  ) {
    searchParams.set('sslmode', 'verify-full');
  }
  return { name: host + pathname, connectionString: parsed.href, poolSize };
}

import { codeOf, fieldOf, messageOf } from '../../host/errors.js';

const OUTAGE_CODES = [
  /^SQLITE_(BUSY|LOCKED|FULL|READONLY|IOERR|CANTOPEN|NOMEM|PROTOCOL|CORRUPT|NOTADB)/,
  /^P(1001|1002|1008|1017|2024|2028|2034|2037)$/, // Prisma: unreachable, timed out, closed, deadlocked
  /^(08|40|53|57|58)\w{3}$/, // PostgreSQL: connection, deadlock, resources, shutdown or timeout, I/O
  /^(25006|25P03|55P03)$/, // PostgreSQL: read-only, stalled in a transaction, locked
  /^(ECONN\w+|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)$/,
];

/** The PostgreSQL driver's own errors have no code. */
const CONNECTION_LOST = /Connection terminated|is not queryable|timeout exceeded when trying to connect/;

/** Prisma wraps the driver's error in its own, except when it comes from a commit. */
export function driverCause(error: unknown): unknown {
  return fieldOf(fieldOf(fieldOf(error, 'meta'), 'driverAdapterError') ?? error, 'cause');
}

/** PostgreSQL undid this transaction in favour of another, after a serialization failure or a deadlock. */
export function lostConflict(error: unknown): boolean {
  return /^(40001|40P01)$/.test(String(fieldOf(driverCause(error), 'originalCode')));
}

/** Another process is writing to the SQLite file. */
export function isContended(error: unknown): boolean {
  const codes = [codeOf(error), String(fieldOf(driverCause(error), 'originalCode'))];
  return codes.some((code) => code.startsWith('SQLITE_BUSY'));
}

class OutageError extends Error {
  override name = 'OutageError';
}

/** The database is full, locked, read-only, failing or out of reach: no fault of the query. */
export function isOutage(error: unknown): boolean {
  return error instanceof OutageError;
}

/**
 * Rethrows a query's failure, wrapped if it is an outage. Further up, a network error's code would not show
 * whether the database or Discord had failed.
 */
export function markOutage(error: unknown): never {
  throw hasOutageCode(error) ? new OutageError('The database is unavailable.', { cause: error }) : error;
}

function hasOutageCode(error: unknown): boolean {
  const cause = driverCause(error);
  const codes = [codeOf(error), String(fieldOf(cause, 'originalCode'))];
  return (
    OUTAGE_CODES.some((outage) => codes.some((code) => outage.test(code))) ||
    /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/.test(String(fieldOf(cause, 'kind'))) ||
    CONNECTION_LOST.test(messageOf(error))
  );
}

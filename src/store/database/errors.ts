import { codeOf, fieldOf } from '../../host/errors.js';

const OUTAGE_CODES = [
  /^SQLITE_(BUSY|LOCKED|FULL|READONLY|IOERR|CANTOPEN|NOMEM|PROTOCOL|CORRUPT|NOTADB)/,
  /^P(1001|1002|1008|1017|2024|2028|2034|2037)$/, // Prisma: unreachable, timed out, closed, deadlocked
];

export function isUniqueViolation(error: unknown): boolean {
  return codeOf(error) === 'P2002';
}

export function isRecordMissing(error: unknown): boolean {
  return codeOf(error) === 'P2025';
}

/** The database is full, locked, read-only, failing or out of reach: no fault of the query. */
export function isOutage(error: unknown): boolean {
  // Prisma wraps the driver's error in its own, except when it comes from a commit.
  const driverError = fieldOf(fieldOf(error, 'meta'), 'driverAdapterError') ?? error;
  const driverCode = String(fieldOf(fieldOf(driverError, 'cause'), 'originalCode'));
  return OUTAGE_CODES.some((outage) => outage.test(codeOf(error)) || outage.test(driverCode));
}

import { randomBytes } from 'node:crypto';

/** An id has 96 random bits, which is short enough for a button and too many to guess. */
export function newId(): string {
  return randomBytes(12).toString('base64url');
}

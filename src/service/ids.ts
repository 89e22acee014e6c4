import { randomBytes } from 'node:crypto';

/** 96 bits: short enough for a button, and not to be guessed. */
export function newId(): string {
  return randomBytes(12).toString('base64url');
}

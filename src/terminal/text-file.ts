import { closeSync, openSync, readSync } from 'node:fs';
import { codeOf, messageOf } from '../host/errors.js';
import { Problem } from '../host/problem.js';
import { decodeText } from '../host/text.js';
import { FILE_FAULTS, FILES } from '../words/terminal.js';

const MAX_BYTES = 1_000_000;

export function faultOf(error: unknown): string {
  return FILE_FAULTS[codeOf(error)] ?? messageOf(error);
}

/** A small file's text, in whichever encoding an editor or PowerShell left it. */
export function readText(path: string): string {
  let bytes: Buffer;
  try {
    bytes = readUpTo(path, MAX_BYTES + 1);
  } catch (error) {
    throw new Problem(FILES.cannotRead(path, faultOf(error)));
  }
  if (bytes.length > MAX_BYTES) throw new Problem(FILES.cannotRead(path, FILES.tooLarge(MAX_BYTES)));
  return decodeText(bytes);
}

/** Counts bytes as they come, since a pipe has no size to ask for. */
function readUpTo(path: string, limit: number): Buffer {
  const buffer = Buffer.alloc(limit);
  const file = openSync(path, 'r');
  try {
    for (let length = 0; ; ) {
      const count = readSync(file, buffer, length, limit - length, null);
      if (count === 0) return buffer.subarray(0, length);
      length += count;
    }
  } finally {
    closeSync(file);
  }
}

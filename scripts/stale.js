// Tells whether a built folder is older than its sources. It compares contents, not dates, which a copy or a
// checkout changes.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const CLIENTS = 'src/store/generated';
export const MESSAGE_TYPES = 'src/locales/generated';

/** @type {Record<string, string[]>} */
const SOURCES = {
  [CLIENTS]: ['prisma/schema.prisma', 'scripts/generate.ts', 'scripts/schema.ts', 'package-lock.json'],
  [MESSAGE_TYPES]: ['src/locales/en.json', 'scripts/message-types.ts', 'src/locales/message.ts'],
  dist: ['bin', 'commands', 'src', 'tsconfig.json', 'tsconfig.build.json'],
};

/**
 * @param {string} path
 * @returns {string[]}
 */
export function filesAt(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesAt(join(path, name)));
}

/**
 * @param {string} output
 * @returns {(() => void) | undefined} If the folder is stale, a function to call once it has been rebuilt.
 */
export function staleness(output) {
  const hash = createHash('sha256');
  for (const file of SOURCES[output].flatMap(filesAt).sort()) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  const stamp = join(output, '.sources');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return undefined;
  return () => writeFileSync(stamp, digest);
}

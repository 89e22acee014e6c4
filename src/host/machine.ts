import { existsSync, statfsSync, statSync } from 'node:fs';
import { totalmem } from 'node:os';
import { dirname } from 'node:path';
import { isPostgresUrl, sqlitePath } from './database-url.js';
import { type Finding, fine, note, problem } from './finding.js';

const MB = 1_000_000;
const MEMORY_NEEDED = 256 * MB;
/** Beyond room for the copy of the database that an upgrade makes. */
const DISK_NEEDED = 100 * MB;

function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}

/** The path itself, or the closest folder above it that exists. */
export function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

export function checkDisk(databaseUrl: string): Finding {
  const place = isPostgresUrl(databaseUrl) ? process.cwd() : nearestExisting(sqlitePath(databaseUrl));
  const { bavail, bsize } = statfsSync(place);
  const stats = statSync(place);
  const needed = DISK_NEEDED + (stats.isFile() ? stats.size : 0);
  const text = `${megabytes(bavail * bsize)} free at ${place}.`;
  if (bavail * bsize >= needed) return fine('Disk', text);
  return problem('Disk', `${text} Keep ${megabytes(needed)} free, for new matches and an upgrade's backup.`);
}

export function checkMemory(): Finding {
  // A container's limit, if there is one, is what counts.
  const total = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const free = process.availableMemory();
  const text = `${megabytes(free)} free of ${megabytes(total)}.`;
  const need = `The bot needs up to ${megabytes(MEMORY_NEEDED)}`;
  if (total < MEMORY_NEEDED)
    return problem('Memory', `${text} ${need}, so move it to a larger machine or plan.`);
  if (free < MEMORY_NEEDED)
    return note('Memory', `${text} ${need}, so this is short unless it is running already.`);
  return fine('Memory', text);
}

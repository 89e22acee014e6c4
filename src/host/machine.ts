import { existsSync, statfsSync, statSync } from 'node:fs';
import { totalmem } from 'node:os';
import { dirname } from 'node:path';
import { isPostgresUrl, sqlitePath } from './database-url.js';
import { type Finding, fine, note, problem } from './finding.js';
import { Problem } from './problem.js';

export const MB = 1_000_000;
const MEMORY_NEEDED = 256 * MB;
/** Room for new matches, beyond what a copy of the database takes. */
const DISK_NEEDED = 100 * MB;
/** What a copy must leave free, so that a running bot can still save its moves. */
const DISK_SPARED = 20 * MB;

/** An upgrade writes a backup, and may then write every table twice: to the journal, and to the file. */
export const COPIES_IN_UPGRADE = 3;

function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}

/** The path itself, or the closest folder above it that exists. */
export function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

function freeSpace(path: string): number {
  const { bavail, bsize } = statfsSync(nearestExisting(path));
  return bavail * bsize;
}

/** The bytes in a SQLite file and its write-ahead log, or 0 if there is no such file. */
export function sqliteSize(path: string): number {
  const files = [path, `${path}-wal`]
    .filter(existsSync)
    .map((file) => statSync(file, { throwIfNoEntry: false }));
  return files.reduce((sum, stats) => sum + (stats?.isFile() ? stats.size : 0), 0);
}

/** Refuses to begin work, such as "A backup", that would fill the disk. */
export function requireSpace(work: string, folder: string, bytes: number): void {
  const [free, needed] = [freeSpace(folder), bytes + DISK_SPARED];
  if (free >= needed) return;
  throw new Problem(
    `${work} needs ${megabytes(needed)} free at ${folder}, which has ${megabytes(free)}. Nothing was written. Free some space and try again.`,
  );
}

export function checkDisk(databaseUrl: string, awaitsUpgrade: boolean): Finding {
  const place = isPostgresUrl(databaseUrl) ? process.cwd() : nearestExisting(sqlitePath(databaseUrl));
  const [free, size] = [freeSpace(place), sqliteSize(place)];
  const forUpgrade = DISK_NEEDED + COPIES_IN_UPGRADE * size;
  const text = `${megabytes(free)} free at ${place}.`;
  if (free >= forUpgrade) return fine('Disk', text);
  const verdict = awaitsUpgrade || free < DISK_NEEDED + size ? problem : note;
  return verdict('Disk', `${text} Keep ${megabytes(forUpgrade)} free, for new matches and an upgrade.`);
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

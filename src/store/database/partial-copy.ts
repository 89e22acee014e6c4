import {
  closeSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { requireSpace } from '../../host/machine.js';
import { holdLock, OWNER_ONLY } from './sqlite-file.js';

const WORKSHOP = /\.partial-[A-Za-z\d]{6}$/;
const COPY = 'backup.db';
const LOCK = 'lock';

/** A copy of a database under a temporary name, so that half a copy is never taken for a whole one. */
export interface PartialCopy {
  /** An empty file to fill. */
  readonly path: string;
  /** Flushes the copy to disk and gives it its real name. */
  publish(): void;
  /** Removes all that is temporary, and the copy too unless it was published. */
  close(): void;
}

/** A copy's maker holds its lock while it lives. A folder that holds anything else is somebody else's. */
function clearIfAbandoned(workshop: string): void {
  try {
    const names = readdirSync(workshop);
    if (
      !names.includes(COPY) ||
      !names.every((name) => name === LOCK || /^backup\.db(-journal|-wal|-shm)?$/.test(name))
    )
      return;
    holdLock(join(workshop, LOCK), 0)();
    rmSync(workshop, { recursive: true });
  } catch {
    // The copy is still being written, or is another user's.
  }
}

function flush(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function flushFolder(folder: string): void {
  try {
    flush(folder, 'r');
  } catch {
    // Windows and some network shares cannot flush a folder.
  }
}

/** Clears away the partial copies that killed processes left beside `file`, and begins one if `bytes` will fit. */
export function beginCopy(file: string, work: string, bytes: number): PartialCopy {
  const folder = dirname(file);
  mkdirSync(folder, { recursive: true });
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory() && WORKSHOP.test(entry.name)) clearIfAbandoned(join(folder, entry.name));
  }
  requireSpace(work, folder, bytes);
  const workshop = mkdtempSync(`${file}.partial-`);
  const release = holdLock(join(workshop, LOCK), 0);
  const path = join(workshop, COPY);
  writeFileSync(path, '', { mode: OWNER_ONLY });
  return {
    path,
    publish(): void {
      flush(path, 'r+');
      renameSync(path, file);
      flushFolder(folder);
    },
    close(): void {
      release();
      rmSync(workshop, { recursive: true, force: true });
    },
  };
}

import { rmSync } from 'node:fs';
import { scratchFolder } from './database.js';

/** Gathers the run's scratch folders in one, to remove them together. */
export default function setup() {
  const folder = scratchFolder();
  process.env.TEST_SCRATCH = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}

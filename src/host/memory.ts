import { setFlagsFromString } from 'node:v8';

/**
 * V8's defaults spend memory freely on a large machine. These are set here, before the database opens,
 * so that they hold however the bot is started.
 */
export function keepMemoryLow(): void {
  // Otherwise the space for new objects grows to 32 MB or more, and stays so.
  setFlagsFromString('--semi-space-growth-factor=1');
  // So small a space is collected often, and waking other threads for it costs more than they save.
  setFlagsFromString('--no-parallel-scavenge');
  // Otherwise garbage may grow to three times what is in use.
  setFlagsFromString('--heap-growing-percent=40');
  // Optimising Prisma's query compiler takes 50 MB for good, and it runs about once for each kind of query.
  setFlagsFromString('--no-wasm-tier-up');
  setFlagsFromString('--no-wasm-dynamic-tiering');
  // Optimising Node's scanner of CommonJS modules takes some 15 MB for good, and it runs only while loading.
  setFlagsFromString('--turbo-filter=-parseSource');
}

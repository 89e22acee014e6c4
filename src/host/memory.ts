import { setFlagsFromString } from 'node:v8';

/**
 * V8's defaults spend memory freely on a large machine. These are set here, before the database opens,
 * so that they hold however the bot is started.
 */
export function keepMemoryLow(): void {
  // Otherwise garbage may grow to three times what is in use.
  setFlagsFromString('--heap-growing-percent=40');
  // Optimising Prisma's query compiler takes 50 MB for good, and it runs about once for each kind of query.
  setFlagsFromString('--no-wasm-tier-up');
  setFlagsFromString('--no-wasm-dynamic-tiering');
}

import { normalise } from '../src/game/tokens.js';
import { codeOf } from '../src/host/errors.js';

/** Reads a flag as a whole number. Any other text becomes NaN, which the game refuses in its own words. */
export function wholeNumber(flag: string | undefined): number | undefined {
  if (flag === undefined) return undefined;
  const text = normalise(flag).trim();
  return /^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN;
}

/** Exits quietly once nothing reads the output, as after `| head`. */
export function exitWhenUnread(): void {
  process.stdout.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
    process.exit(0);
  });
}

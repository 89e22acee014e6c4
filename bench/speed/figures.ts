import { percentile } from '../numbers.js';
import type { Program } from './rig.js';

/** One line of the results. Without a target it is only for information. */
export interface Row {
  readonly measure: string;
  readonly result: string;
  readonly target?: { readonly text: string; readonly met: boolean };
}

/** A missed target makes the program exit with 1. */
export function print({ measure, result, target }: Row): void {
  const verdict = target ? ` [target ${target.text}: ${target.met ? 'met' : 'MISSED'}]` : '';
  console.log(`  ${measure}: ${result}${verdict}`);
  if (target && !target.met) process.exitCode = 1;
}

interface Run {
  /** Shrinks a measure for a quick look: 1 is the full size. */
  readonly scale: number;
  readonly bot: Program;
  /** What `cpu` compares the bot with. */
  readonly rival: Program;
}

export type Measure = (run: Run) => Promise<Row[]>;

/** The longest that 99 waits in 100 may be, in milliseconds. */
export const P99_TARGET = 250;

export function describeWaits(waits: readonly number[]): string {
  const [median, p99, worst] = [0.5, 0.99, 1].map((share) => percentile(waits, share).toFixed(0));
  return `p99 ${p99} ms (median ${median}, worst ${worst}, of ${count(waits.length)})`;
}

export function scaled(full: number, scale: number, least = 1): number {
  return Math.max(least, Math.round(full * scale));
}

export function count(value: number): string {
  return value.toLocaleString('en');
}

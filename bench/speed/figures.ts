/** One line of the results. Without a target it is only for information. */
export interface Row {
  readonly measure: string;
  readonly result: string;
  readonly target?: { readonly text: string; readonly met: boolean };
}

/** `scale` shrinks a measure for a quick look: 1 is the full size. */
export type Measure = (scale: number) => Promise<Row[]>;

export function scaled(full: number, scale: number, least = 1): number {
  return Math.max(least, Math.round(full * scale));
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

export function count(value: number): string {
  return value.toLocaleString('en');
}

/** A refusal is an ordinary answer; exceptions are kept for bugs and outages. */
export type Result<T, R> = { readonly ok: true; readonly value: T } | Refused<R>;

export interface Refused<R> {
  readonly ok: false;
  readonly refusal: R;
}

export function ok<T>(value: T): { readonly ok: true; readonly value: T } {
  return { ok: true, value };
}

export function refuse<const R extends { readonly code: string }>(refusal: R): Refused<R> {
  return { ok: false, refusal };
}

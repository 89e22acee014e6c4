export const SEATS = [0, 1] as const;

/** Seat 0 is the challenger, who fires first. */
export type Seat = (typeof SEATS)[number];

export type BySeat<T> = readonly [T, T];

export function other(seat: Seat): Seat {
  return seat === 0 ? 1 : 0;
}

export function bySeat<T>(make: (seat: Seat) => T): BySeat<T> {
  return [make(0), make(1)];
}

export function withSeat<T>(pair: BySeat<T>, seat: Seat, value: T): BySeat<T> {
  return bySeat((each) => (each === seat ? value : pair[each]));
}

import type { BySeat, Seat } from '../../game/seat.js';
import { COMPUTER, FORGOTTEN } from '../../service/service.js';
import type { Table } from '../../service/table.js';

// A person appears in a message only as a mention, so no name can carry markdown or ping anyone.

export const FLAGS: BySeat<string> = ['🔵', '🟠'];
export const COLOURS: BySeat<string> = ['Blue', 'Orange'];

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function computerName(level: string | null): string {
  return `Computer (${capitalised(level ?? 'unknown')})`;
}

export function mention(id: string | null, level: string | null = null): string {
  if (id === null) return 'anyone';
  if (id === COMPUTER) return `**${computerName(level)}**`;
  return id === FORGOTTEN ? 'a forgotten captain' : `<@${id}>`;
}

export function who({ captains, terms }: Table, seat: Seat): string {
  return mention(captains[seat], terms.pilots[seat]);
}

/** With the colour of their fleet in the pictures, which must not wrap away from them. */
export function flagged(table: Table, seat: Seat): string {
  return `${FLAGS[seat]}\u00a0${who(table, seat)}`;
}

export function pairing(table: Table): string {
  return `${flagged(table, 0)} vs ${flagged(table, 1)}`;
}

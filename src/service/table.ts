import type { Phase } from '../game/match.js';
import type { Rules } from '../game/rules.js';
import { other, SEATS, type Seat } from '../game/seat.js';
import { type View, view } from '../game/view.js';
import type { MatchRecord } from '../store/record.js';

/** A stored match as front ends get it: who plays, where and on what terms, with the fleets behind views. */
export interface Table extends Omit<MatchRecord, 'match'> {
  readonly rules: Rules;
  readonly phase: Phase;
  /** Whether the change that gave this table also took the right to announce it. */
  readonly leased: boolean;
  spectate(): View<'spectator'>;
  /** Null for anyone but its captains. */
  seenBy(userId: string): View<Seat> | null;
}

const records = new WeakMap<Table, MatchRecord>();

export function tableOf(record: MatchRecord, leased = false): Table {
  const { match, ...open } = record;
  let spectators: View<'spectator'> | undefined;
  const table: Table = {
    rules: match.rules,
    phase: match.phase,
    leased,
    spectate: () => {
      spectators ??= view(match, 'spectator');
      return spectators;
    },
    seenBy: (userId) => {
      const seat = seatOf(record, userId);
      return seat === null ? null : view(match, seat);
    },
    // Spread first, V8 would give every table a shape of its own, which keeps it from dying young.
    ...open,
  };
  records.set(table, record);
  return table;
}

/** For the service alone: front ends may not import it. */
export function recordOf(table: Table): MatchRecord {
  const record = records.get(table);
  if (!record) throw new TypeError('Not a table that the service made');
  return record;
}

export function seatOf({ captains }: Pick<MatchRecord, 'captains'>, userId: string): Seat | null {
  return SEATS.find((seat) => captains[seat] === userId) ?? null;
}

export function isHunt({ kind }: Pick<MatchRecord, 'kind'>): boolean {
  return kind !== 'duel' && kind !== 'computer';
}

/** Whether this is a challenge that waits for the captain's answer. */
export function isInvited({ match, captains, terms }: MatchRecord, captainId: string): boolean {
  return match.phase === 'challenge' && captains[other(terms.host)] === captainId;
}

import { z } from 'zod';
import type { Match as MatchRow } from './generated/sqlite/client.js';
import { FORMAT, KINDS, type MatchRecord, postedSchema, snapshotSchema } from './record.js';

export type { MatchRow };

/** Carries no detail, since a validator's message would quote the fleets. */
export class DamagedMatchError extends Error {
  override name = 'DamagedMatchError';

  constructor(readonly matchId: string) {
    super(`Match ${matchId} cannot be read`);
  }
}

const kindSchema = z.enum(KINDS);

export function decode(row: MatchRow): MatchRecord {
  const { firstId, secondId, format, snapshot, phase: _phase, finishedAt: _finishedAt, ...columns } = row;
  try {
    if (format !== FORMAT) throw new RangeError('Unknown format');
    return {
      ...columns,
      ...snapshotSchema.parse(JSON.parse(snapshot)),
      kind: kindSchema.parse(row.kind),
      captains: [firstId, secondId],
      posted: decodePosted(row.posted),
    };
  } catch {
    throw new DamagedMatchError(row.id);
  }
}

/** Leaves out the rows that cannot be read, so that one of them harms no other match. */
export function decodeReadable(rows: readonly MatchRow[]): MatchRecord[] {
  return rows.flatMap((row) => {
    try {
      return [decode(row)];
    } catch {
      return [];
    }
  });
}

export function decodePosted(posted: string | null): MatchRecord['posted'] {
  return posted === null ? null : postedSchema.parse(JSON.parse(posted));
}

export function encodeSnapshot({ match, terms }: MatchRecord): string {
  return JSON.stringify({ match, terms });
}

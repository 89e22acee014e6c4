import Sqlite from 'better-sqlite3';
import { z } from 'zod';
import type { Match } from '../../src/game/match.js';
import type { BySeat } from '../../src/game/seat.js';
import { decodeSnapshot } from '../../src/store/snapshot.js';

const date = z.coerce.date();
const headsSchema = z.array(
  z.object({ number: z.int(), revision: z.int(), dueAt: date.nullable(), announceAt: date.nullable() }),
);
const rowSchema = z.object({
  firstId: z.string(),
  secondId: z.string().nullable(),
  format: z.int(),
  snapshot: z.string(),
  changedAt: date,
});

export interface Entry {
  readonly number: number;
  readonly revision: number;
  /** The second is null until someone takes the challenge. */
  readonly captains: BySeat<string | null>;
  readonly match: Match;
}

/** What the bot's database says of each match. An entry outlives its row, which the bot may tidy away. */
export class Ledger {
  readonly byNumber = new Map<number, Entry>();
  /** When the bot next has something to do unasked. */
  nextDue = Infinity;
  readonly #db: Sqlite.Database;
  readonly #heads: Sqlite.Statement;
  readonly #row: Sqlite.Statement;

  constructor(file: string) {
    this.#db = new Sqlite(file, { readonly: true });
    this.#heads = this.#db.prepare('SELECT number, revision, dueAt, announceAt FROM "Match"');
    this.#row = this.#db.prepare('SELECT * FROM "Match" WHERE number = ?');
  }

  get entries(): Entry[] {
    return [...this.byNumber.values()];
  }

  read(): void {
    const heads = headsSchema.parse(this.#heads.all());
    this.nextDue = Math.min(...heads.flatMap((head) => [head.dueAt, head.announceAt].map(timeOf)));
    for (const { number, revision } of heads) {
      if (this.byNumber.get(number)?.revision === revision) continue;
      const row = rowSchema.parse(this.#row.get(number));
      const { match } = decodeSnapshot(row);
      this.byNumber.set(number, { number, revision, captains: [row.firstId, row.secondId], match });
    }
  }

  close(): void {
    this.#db.close();
  }
}

function timeOf(due: Date | null): number {
  return due?.getTime() ?? Infinity;
}

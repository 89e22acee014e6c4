import type { MatchEvent } from '../game/match.js';
import type { Random } from '../game/random.js';
import type { Refusal } from '../game/refusal.js';
import type { Result } from '../game/result.js';
import type { Log } from '../host/log.js';
import type { Database } from '../store/database/index.js';
import type { Table } from './table.js';

export { BusyError, isOutage } from '../store/database/index.js';
export { DamagedMatchError } from '../store/match-row.js';
export type { Pace, Posted, RatingChange, ReportStyle, UnratedReason } from '../store/record.js';
export { COMPUTER, FORGOTTEN, PACES, REPORT_STYLES } from '../store/record.js';

/** All that the use cases need. Each takes it as its first argument. */
export interface Service {
  readonly database: Database;
  readonly log: Log;
  readonly now: () => Date;
  readonly random: Random;
  /** Told of the events of each change, once it is saved. */
  readonly observe?: (events: readonly MatchEvent[]) => void;
}

/** Who asks for a change. A second request with the same `requestId` changes nothing. */
export interface Caller {
  readonly id: string;
  readonly name: string;
  readonly requestId: string | null;
}

/** Where a match is played. */
export interface Venue {
  readonly guildId: string;
  readonly channelId: string;
}

export type ServiceRefusal =
  | { code: 'no-such-match' }
  | { code: 'repeated-request' }
  | { code: 'not-a-captain' }
  | { code: 'self-challenge' }
  | { code: 'own-challenge' }
  | { code: 'not-invited' }
  | { code: 'pair-pending'; tables: readonly Table[] }
  | { code: 'too-many-challenges'; max: number; tables: readonly Table[] }
  | { code: 'too-many-matches'; max: number; tables: readonly Table[] }
  | { code: 'strategy-needs-split' }
  | { code: 'no-rematch' }
  | { code: 'rematch-running'; tables: readonly Table[] }
  | { code: 'hunt-running'; table: Table }
  | { code: 'daily-spent'; next: Date }
  | { code: 'captains-cannot-back' }
  | { code: 'already-backed' }
  | { code: 'backing-closed' }
  | { code: 'not-due' };

export type AnyRefusal = Refusal | ServiceRefusal;

/** The match after a change, or why there was none. */
export type Outcome = Result<Table, AnyRefusal>;

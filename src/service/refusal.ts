import type { Refusal } from '../game/refusal.js';
import type { Result } from '../game/result.js';
import type { KeyIn } from '../locales/words.js';
import type { Listing } from '../store/record.js';
import type { MatchHandle } from './handle.js';

type Detailed =
  | { code: 'pair-pending' | 'rematch-running'; matches: readonly Listing[] }
  | { code: 'too-many-challenges' | 'too-many-matches'; max: number; matches: readonly Listing[] }
  | { code: 'too-many-tournaments' | 'tournament-full'; max: number }
  | { code: 'too-many-games'; max: number; next: Date }
  | { code: 'pair-paused' | 'daily-spent' | 'claim-later' | 'crew-rest' | 'crew-follow-up'; next: Date }
  | { code: 'hunt-running' | 'raid-running'; matchId: string };

/** A refusal with no details is declared by its words, under `refusal.` in `en.json`. */
type Plain = Exclude<KeyIn<'refusal'>, (Refusal | Detailed)['code']> | 'too-fast';

export type ServiceRefusal = { code: Plain } | Detailed;

export type AnyRefusal = Refusal | ServiceRefusal;

/** The match after a change, or why there was none. */
export type Changed = Result<MatchHandle, AnyRefusal>;

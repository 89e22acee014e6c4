import type { Refusal } from '../game/refusal.js';
import type { Result } from '../game/result.js';
import type { Listing } from '../store/record.js';
import type { MatchHandle } from './handle.js';

type Plain =
  | 'no-such-match'
  | 'repeated-request'
  | 'not-a-captain'
  | 'self-challenge'
  | 'own-challenge'
  | 'opponent-blocked'
  | 'not-invited'
  | 'level-with-person'
  | 'strategy-needs-split'
  | 'no-rematch'
  | 'stale-panel'
  | 'nothing-to-share'
  | 'already-shared'
  | 'captains-cannot-back'
  | 'already-backed'
  | 'backing-closed'
  | 'no-time-to-give'
  | 'not-late'
  | 'already-organising'
  | 'not-organiser'
  | 'tournament-started'
  | 'tournament-over'
  | 'too-few-entrants'
  | 'time-passed'
  | 'after-next-week'
  | 'no-pairing'
  | 'own-pairing'
  | 'pairing-settled'
  | 'arena-award'
  | 'rated-battle'
  | 'not-an-entrant'
  | 'own-removal'
  | 'own-rival'
  | 'own-tournament'
  | 'mid-match'
  | 'not-raid-starter'
  | 'board-spent'
  | 'too-fast'
  | 'not-due';

export type ServiceRefusal =
  | { code: Plain }
  | { code: 'pair-pending' | 'rematch-running'; matches: readonly Listing[] }
  | { code: 'too-many-challenges' | 'too-many-matches'; max: number; matches: readonly Listing[] }
  | { code: 'too-many-tournaments' | 'tournament-full'; max: number }
  | { code: 'too-many-games'; max: number; next: Date }
  | { code: 'pair-paused' | 'daily-spent' | 'claim-later' | 'crew-rest' | 'crew-follow-up'; next: Date }
  | { code: 'hunt-running' | 'raid-running'; matchId: string };

export type AnyRefusal = Refusal | ServiceRefusal;

/** The match after a change, or why there was none. */
export type Changed = Result<MatchHandle, AnyRefusal>;

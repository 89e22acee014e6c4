import type { Shot } from './match.js';
import type { Shape } from './rules.js';
import type { Weapon } from './weapons.js';

export type RulesRefusal =
  | { code: 'bad-size'; max: number }
  | { code: 'odd-size' }
  | { code: 'malformed-fleet' }
  | { code: 'empty-fleet' }
  | { code: 'too-many-vessels'; max: number }
  | { code: 'bad-length'; max: number }
  | { code: 'too-dense' };

export type CellRefusal =
  | { code: 'malformed-cell' }
  | { code: 'not-latin' }
  | { code: 'two-weapons' }
  | { code: 'bad-column'; size: number }
  | { code: 'bad-row'; size: number }
  | { code: 'too-long'; max: number };

export type PlacementRefusal = (
  | CellRefusal
  | { code: 'malformed-vessel'; shape: Shape }
  | { code: 'missing-length'; shape: Shape }
  | { code: 'missing-direction' }
  | { code: 'diagonal' }
  | { code: 'ambiguous-vessel' }
  | { code: 'length-not-left'; length: number; left: readonly number[] }
  | { code: 'which-to-move'; length: number }
  | { code: 'leaves-grid' }
  | { code: 'leaves-half'; from: number; to: number }
  | { code: 'overlap' }
  | { code: 'touching' }
) & {
  /** Which of several vessels is at fault, from 1. */
  nth?: number;
};

type MoveRefusal =
  | { code: 'already-accepted' }
  | { code: 'not-accepted' }
  | { code: 'fleet-locked' }
  | { code: 'fleet-incomplete'; left: readonly number[] }
  | { code: 'nothing-placed' }
  | { code: 'cannot-fit' }
  | { code: 'battle-not-begun' }
  | { code: 'not-your-turn' }
  | { code: 'stale-turn' }
  | { code: 'volley-size'; expected: number; given: number }
  | { code: 'repeated-in-volley' }
  | { code: 'own-waters'; from: number; to: number }
  | { code: 'already-fired'; earlier: Shot }
  | { code: 'no-weapons' }
  | { code: 'unknown-weapon' }
  | { code: 'too-few-charges'; weapon: Weapon; cost: number; charges: number }
  | { code: 'nothing-in-reach' }
  | { code: 'known-water' }
  | { code: 'known-wreck' }
  | { code: 'match-over' };

/** Why the rules say no. Each front end words the code for its own readers. */
export type Refusal = RulesRefusal | PlacementRefusal | MoveRefusal;

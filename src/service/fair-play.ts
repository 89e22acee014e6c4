import { type Match, shotsBy } from '../game/match.js';
import { isPreset, type Rules } from '../game/rules.js';
import { SEATS } from '../game/seat.js';
import { allowanceUsed, type Subject } from '../store/allowances.js';
import type { Tables } from '../store/database/index.js';
import type { MatchRecord, UnratedReason } from '../store/record.js';

export const RATED_SHOTS = 5;
export const RATED_PER_PAIR = 3;

type Pairing = Pick<MatchRecord, 'guildId' | 'captains'>;

export function pairAllowance({ guildId, captains }: Pairing): Subject {
  return ['rated', guildId, ...captains.map(String).sort()];
}

/** Why a match between these two people would not be rated, as far as can be known before it starts. */
export async function whyUnrated(
  tables: Tables,
  rules: Rules,
  pairing: Pairing,
  now: Date,
): Promise<UnratedReason | null> {
  if (rules.waters === 'halves') return 'split';
  if (!isPreset(rules)) return 'custom';
  return (await allowanceUsed(tables, pairAllowance(pairing), now)) >= RATED_PER_PAIR ? 'pair-limit' : null;
}

export function isLongEnough({ volleys }: Pick<Match, 'volleys'>): boolean {
  return SEATS.some((seat) => shotsBy(volleys, seat).length >= RATED_SHOTS);
}

import { attemptsBy, type Match } from '../../game/match.js';
import { isPreset, type Rules } from '../../game/rules.js';
import { SEATS } from '../../game/seat.js';
import { allowanceUses, type Subject } from '../../store/allowances.js';
import type { Db } from '../../store/database/index.js';
import type { MatchRecord } from '../../store/record.js';
import type { UnratedReason } from '../../store/snapshot.js';
import { userAt } from '../seats.js';

export const RATED_SHOTS = 5;
export const RATED_PER_PAIR = 3;

export function pairAllowance(guildId: string, captainIds: readonly (string | null)[]): Subject {
  return ['rated', guildId, ...captainIds.map(String).sort()];
}

/** Why a match between these two people would not be rated, as far as can be known before it starts. */
export async function whyUnrated(
  db: Db,
  rules: Rules,
  { venue, seats }: Pick<MatchRecord, 'venue' | 'seats'>,
  now: Date,
): Promise<UnratedReason | null> {
  if (venue.kind !== 'server') return 'chat';
  if (rules.waters === 'halves') return 'split';
  if (!isPreset(rules)) return 'custom';
  const ids = SEATS.map((seat) => userAt({ seats }, seat));
  const pair = pairAllowance(venue.guildId, ids);
  return (await allowanceUses(db, pair, now)).length >= RATED_PER_PAIR ? 'pair-limit' : null;
}

/**
 * As `whyUnrated`, for a match that is only now being offered or accepted. One in a private thread without the
 * bot is unrated too, since a captain could remove the other and claim the win. A match that began there as a
 * rated one stays rated.
 */
export async function whyNewMatchUnrated(
  db: Db,
  rules: Rules,
  match: Pick<MatchRecord, 'venue' | 'seats'>,
  now: Date,
): Promise<UnratedReason | null> {
  const { venue } = match;
  return venue.kind === 'server' && venue.reach === 'thread' ? 'thread' : whyUnrated(db, rules, match, now);
}

export function isLongEnough({ volleys }: Pick<Match, 'volleys'>): boolean {
  return SEATS.some((seat) => attemptsBy(volleys, seat).length >= RATED_SHOTS);
}

/** Whether a battle would be rated if one captain resigned it now. */
export async function wouldBeRated(db: Db, record: MatchRecord, now: Date): Promise<boolean> {
  const { kind, match, outcome } = record;
  if (kind !== 'duel' || outcome.unrated || !isLongEnough(match)) return false;
  return (await whyUnrated(db, match.rules, record, now)) === null;
}

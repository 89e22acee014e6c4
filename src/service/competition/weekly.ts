import type { PairingRecord, TournamentRecord } from '../../store/tournament-row.js';
import { nextOccurrence } from '../local-time.js';

/** A weekly tournament stops after this many in a row that nobody played. */
export const MAX_UNPLAYED = 4;

export type Sequel = Pick<TournamentRecord, 'settings' | 'closesAt'>;

function wasPlayed({ fought, how }: PairingRecord): boolean {
  return fought || how === 'sunk' || how === 'resigned' || how === 'timeout';
}

/** When a tournament would start if this week's had not been moved. */
export function usualStartOf({ settings, closesAt }: TournamentRecord): Date {
  return new Date(settings.weekly?.usualStart ?? closesAt);
}

/** What follows a tournament that has ended: next week's, `abandoned` if people have stopped coming, or nothing. */
export function sequelOf(ended: TournamentRecord): Sequel | 'abandoned' | null {
  const { id, settings, cancelReason, pairings, changedAt } = ended;
  const { weekly } = settings;
  if (!weekly || cancelReason === 'all-weeks' || cancelReason === 'channel-deleted') return null;
  const unplayed = pairings.some(wasPlayed) ? 0 : weekly.unplayed + 1;
  if (unplayed >= MAX_UNPLAYED) return 'abandoned';
  return {
    settings: {
      ...settings,
      ...weekly.laterTerms,
      owesNewTime: false,
      weekly: { slot: weekly.slot, unplayed, previousId: id },
    },
    // A tournament that ended before its usual start has still used up its week.
    closesAt: nextOccurrence(weekly.slot, new Date(Math.max(Number(usualStartOf(ended)), Number(changedAt)))),
  };
}

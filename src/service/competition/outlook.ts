import { isPlayable } from '../../game/tournament/format.js';
import { formatOf } from '../../game/tournament/formats.js';
import { roundsAfter } from '../../game/tournament/knockout.js';
import type { Outlook } from '../../store/snapshot.js';
import type { TournamentRecord } from '../../store/tournament-row.js';
import { removedBy } from './absentees.js';
import { entrantOf, isStillPairing, positionOf } from './progress.js';

export type { Outlook };

/** Where someone stands in a tournament, whether or not they entered it. */
export function outlookOf(tournament: TournamentRecord, captainId: string, now: Date): Outlook {
  const { state, pairings, entrants } = tournament;
  const stage = stageOf(tournament, captainId, now);
  const pairing = pairings[positionOf(tournament, captainId)];
  const hasTable = state === 'running' || state === 'over';
  const table = hasTable ? formatOf(tournament).standings(pairings, entrants) : [];
  const number = entrantOf(tournament, captainId)?.number;
  const own = table.find((each) => each.number === number);
  return {
    stage,
    ...(hasTable && pairing?.matchId && { matchId: pairing.matchId }),
    ...(stage === 'through' &&
      pairing && { round: { number: pairing.round + 1, after: roundsAfter(pairings, pairing) } }),
    ...(own && { rank: { place: own.place, count: table.length, points: own.points } }),
  };
}

function stageOf(tournament: TournamentRecord, captainId: string, now: Date): Outlook['stage'] {
  const { state, pairings } = tournament;
  const { eliminates, champions } = formatOf(tournament);
  const entrant = entrantOf(tournament, captainId);
  if (state === 'cancelled') return 'called-off';
  if (removedBy(tournament, captainId)) return 'removed';
  if (state === 'open') return entrant ? 'signed-up' : 'outside';
  if (state === 'over') {
    if (entrant && champions(pairings).includes(entrant.number)) return 'champion';
    if (!entrant || !eliminates) return 'over';
  }
  if (!entrant) return isStillPairing(tournament, now) ? 'outside' : 'too-late';

  const pairing = pairings[positionOf(tournament, captainId)];
  if (pairing?.matchId) return entrant.left ? 'leaving' : 'playing';
  if (pairing && !entrant.left) return isPlayable(pairing) ? 'opening' : 'through';
  if (eliminates) return entrant.left ? 'withdrew' : 'out';
  if (!isStillPairing(tournament, now)) return 'time-up';
  if (entrant.left) return 'away';
  return entrant.waitingSince ? 'queued' : 'resting';
}

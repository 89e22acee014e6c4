import { bySeat } from '../../game/seat.js';
import { keyOf } from '../../store/allowances.js';
import type { Db } from '../../store/database/index.js';
import type { Absentee, TournamentRecord } from '../../store/tournament-row.js';
import { savePairings, updateTournament } from '../../store/tournaments.js';
import { entrantOf } from './progress.js';

// What a live tournament remembers of those who were removed from it or used /forget.

export function absenteeOf({ id, absentees }: TournamentRecord, captainId: string): Absentee | undefined {
  const key = keyOf([id, captainId]);
  return absentees.find((each) => each.key === key);
}

/** Who removed this captain, or null if nobody did or they have been let back. */
export function removedBy(tournament: TournamentRecord, captainId: string): Absentee['removedBy'] {
  return absenteeOf(tournament, captainId)?.removedBy ?? null;
}

/** The number that the pairings know a captain by, even after /forget, or null if they have been in none. */
export function pairedNumberOf(tournament: TournamentRecord, captainId: string): number | null {
  const number = (entrantOf(tournament, captainId) ?? absenteeOf(tournament, captainId))?.number ?? null;
  return tournament.pairings.some(({ sides }) => sides.includes(number)) ? number : null;
}

/** Remembers a captain under a hash, and strikes their results from the standings or puts them back. */
export async function noteAbsentee(
  db: Db,
  tournament: TournamentRecord,
  captainId: string,
  { removedBy, isStruck }: Pick<Absentee, 'removedBy'> & { readonly isStruck: boolean },
): Promise<void> {
  const { id, absentees, pairings } = tournament;
  const [key, number] = [keyOf([id, captainId]), pairedNumberOf(tournament, captainId)];
  const own = number === null && removedBy === null ? [] : [{ key, number, removedBy }];
  await updateTournament(db, id, { absentees: [...absentees.filter((each) => each.key !== key), ...own] });
  if (number === null) return;
  const marked = pairings.map((pairing) => ({
    ...pairing,
    struck: bySeat((side) => (pairing.sides[side] === number ? isStruck : pairing.struck[side])),
  }));
  await savePairings(db, tournament, marked);
}

// Who in a crew may make its next move. Times are in milliseconds.

/** How long the gunner who took the last turn leaves the next to the others. */
const REST = 20_000;
/** How long a gunner whose hit fires again has the turn to themselves. */
export const FOLLOW_UP = 30_000;
/** How long after firing, or starting to aim, a member counts as wanting a turn. */
const PRESENCE = 120_000;

/** Something that a member did, and when. */
export interface Deed {
  readonly memberId: string | null;
  readonly at: number;
}

export interface CrewTurn {
  /** The crew's moves so far, oldest first. */
  readonly moves: readonly Deed[];
  /** The latest times that members started to aim. */
  readonly aims: readonly Deed[];
  /** Whether the crew's last move earned it this one. */
  readonly firesAgain: boolean;
}

export interface CrewWait {
  readonly reason: 'follow-up' | 'rest';
  readonly until: number;
}

/** What a member must wait for before firing, or null if they may fire now. */
export function crewWait(
  { moves, aims, firesAgain }: CrewTurn,
  memberId: string,
  now: number,
): CrewWait | null {
  const last = moves.at(-1);
  if (!last) return null;
  const wasLast = last.memberId === memberId;
  if (firesAgain)
    return !wasLast && now < last.at + FOLLOW_UP ? { reason: 'follow-up', until: last.at + FOLLOW_UP } : null;
  const hasCompany = [...moves, ...aims].some(
    (deed) => deed.memberId !== memberId && now < deed.at + PRESENCE,
  );
  return wasLast && hasCompany && now < last.at + REST ? { reason: 'rest', until: last.at + REST } : null;
}

import type { Random } from '../../game/random.js';
import { type Contender, isWorthATitle, type Pairing, type Verdict } from '../../game/tournament/format.js';
import { formatOf } from '../../game/tournament/formats.js';
import { scheduleChore } from '../../store/chores.js';
import type { Db } from '../../store/database/index.js';
import type { Entrant, PairingRecord, TournamentRecord } from '../../store/tournament-row.js';
import { insertTournament, markEntrants, savePairings, updateTournament } from '../../store/tournaments.js';
import { newId } from '../service.js';
import { after } from '../time.js';
import { CHORE_RETRY } from '../upkeep.js';
import { sequelOf } from './weekly.js';

// How a tournament under way moves on, whatever its format. All of it runs in a transaction that has locked
// the server.

/**
 * Schedules the chore that redraws a tournament's card and begins its waiting pairings. One run covers any
 * number of changes.
 */
export function scheduleTournamentChore(
  db: Db,
  { id, guildId }: { id: string; guildId: string },
  dueAt: Date,
): Promise<void> {
  return scheduleChore(db, { kind: 'tournament', subject: id }, guildId, dueAt);
}

/**
 * Schedules the chore that tells a captain where they stand, for a change that neither their own press nor
 * a match's ending tells them of. `walkover` is the position of a pairing that they have won unopposed.
 */
export async function scheduleNotice(
  db: Db,
  { id, guildId }: TournamentRecord,
  captainId: string | null,
  now: Date,
  walkover = -1,
): Promise<void> {
  if (captainId === null) return;
  const subject = `${id} ${captainId} ${Number(now)} ${walkover}`;
  await scheduleChore(db, { kind: 'notice', subject }, guildId, now);
}

export function captainAt({ entrants }: TournamentRecord, number: number | null): string | null {
  return entrants.find((entrant) => entrant.number === number)?.captainId ?? null;
}

export function entrantOf({ entrants }: TournamentRecord, captainId: string): Entrant | undefined {
  return entrants.find((entrant) => entrant.captainId === captainId);
}

/** Whether a side is that of an entrant who has since left, or used /forget. */
export function hasGone({ entrants }: TournamentRecord, side: number | null): boolean {
  return side !== null && !entrants.some(({ number, left }) => number === side && !left);
}

/** The position of the pairing that a captain has yet to finish, or -1. */
export function positionOf(tournament: TournamentRecord, captainId: string): number {
  const entrant = entrantOf(tournament, captainId);
  return tournament.pairings.findIndex(
    ({ settled, sides }) => !settled && entrant && sides.includes(entrant.number),
  );
}

export function isInAMatch(tournament: TournamentRecord, captainId: string): boolean {
  return Boolean(tournament.pairings[positionOf(tournament, captainId)]?.matchId);
}

/** Whether this is an arena with time left. */
export function isStillPairing({ state, endsAt }: TournamentRecord, now: Date): boolean {
  return state === 'running' && endsAt !== null && now < endsAt;
}

/** An entrant who has left still counts until their match ends. */
function contendersOf(tournament: TournamentRecord, now: Date): Contender[] {
  const isPairing = isStillPairing(tournament, now);
  return tournament.entrants
    .filter(({ left, captainId }) => !left || isInAMatch(tournament, captainId))
    .map(({ number, waitingSince }) => ({
      number,
      waited: isPairing && waitingSince ? Number(now) - Number(waitingSince) : null,
    }));
}

/** Gives a format's pairings the matches and threads that they had in `before`. */
function withMatches(pairings: readonly Pairing[], before: readonly PairingRecord[]): PairingRecord[] {
  return pairings.map((pairing, position) => ({
    matchId: null,
    threadId: null,
    ...before[position],
    ...pairing,
  }));
}

/** Saves `pairings` with those that are now due, and ends the tournament if none is left to play. */
export async function moveOn(
  db: Db,
  tournament: TournamentRecord,
  now: Date,
  random: Random,
  pairings: readonly PairingRecord[] = tournament.pairings,
): Promise<TournamentRecord> {
  const { id, endsAt } = tournament;
  const format = formatOf(tournament);
  const contenders = contendersOf({ ...tournament, pairings }, now);
  const due = withMatches(format.due(pairings, contenders, random), pairings);
  const hasChanged = await savePairings(db, tournament, due);
  // A pairing that the format settles by itself is a walkover, except for the byes of the first draw.
  for (const [position, { sides, winner }] of due.entries())
    if (format.eliminates && winner !== null && pairings[position]?.settled === false)
      await scheduleNotice(db, tournament, captainAt(tournament, sides[winner]), now, position);
  const isOver = endsAt === null && due.every(({ settled }) => settled);
  const change = { state: isOver ? 'over' : 'running', changedAt: now } as const;
  if (hasChanged || isOver) await updateTournament(db, id, { ...change, ...(isOver && { absentees: [] }) });
  if (isOver && isWorthATitle(due)) {
    const champions = format.champions(due).flatMap((number) => captainAt(tournament, number) ?? []);
    await markEntrants(db, id, champions, { titled: true });
  }
  const moved = { ...tournament, ...change, bracket: null, pairings: due };
  if (isOver) await openNextWeek(db, moved);
  return moved;
}

/** Opens the tournament that follows a weekly one. It runs in the transaction that ends that one, so only once. */
export async function openNextWeek(db: Db, ended: TournamentRecord): Promise<void> {
  const sequel = sequelOf(ended);
  if (sequel === null || sequel === 'abandoned') return;
  const { guildId, channelId, organiserId, changedAt } = ended;
  const same = { guildId, channelId, organiserId, changedAt };
  const next = await insertTournament(db, { id: newId(), ...same, ...sequel });
  // Its card is normally posted straight after the old one's last post. This is in case that post fails.
  await scheduleTournamentChore(db, next, after(changedAt, CHORE_RETRY));
}

/** Records the verdict on a pairing's match, which frees the pairing for its next one if it has any. */
export async function settlePairing(
  db: Db,
  tournament: TournamentRecord,
  position: number,
  verdict: Verdict,
  now: Date,
  random: Random,
): Promise<TournamentRecord> {
  const { bestOf } = tournament.settings;
  const recorded = formatOf(tournament).record(tournament.pairings, position, verdict, bestOf);
  const pairings = withMatches(recorded, tournament.pairings).map((pairing, each) =>
    each === position ? { ...pairing, matchId: null } : pairing,
  );
  const entrants = await stopWaiting(db, tournament, position, verdict, now);
  await scheduleTournamentChore(db, tournament, now);
  return moveOn(db, { ...tournament, entrants }, now, random, pairings);
}

/** After a match its captains must ask for another, except one whose opponent never placed a fleet. */
async function stopWaiting(
  db: Db,
  { id, entrants, pairings }: TournamentRecord,
  position: number,
  { how, winner }: Verdict,
  now: Date,
): Promise<Entrant[]> {
  const next: Entrant[] = [];
  for (const entrant of entrants) {
    const side = pairings[position]?.sides.indexOf(entrant.number) ?? -1;
    if (side < 0 || entrant.waitingSince === null) next.push(entrant);
    else {
      const waitingSince = how === 'no-show' && side === winner ? now : null;
      await markEntrants(db, id, [entrant.captainId], { waitingSince });
      next.push({ ...entrant, waitingSince });
    }
  }
  return next;
}

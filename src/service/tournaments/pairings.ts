import { ok } from '../../game/result.js';
import { PRESETS } from '../../game/rules.js';
import { type BySeat, bySeat } from '../../game/seat.js';
import { isPlayable, sideAt } from '../../game/tournament/format.js';
import type { Db } from '../../store/database/index.js';
import type { SeatHolder } from '../../store/record.js';
import type { PairingRecord, TournamentRecord } from '../../store/tournament-row.js';
import { savePairings } from '../../store/tournaments.js';
import { whyUnrated } from '../competition/fair-play.js';
import { alreadyAccepted, forDiscord, type Opening, storeOpening } from '../matches/opening.js';
import type { Service } from '../service.js';
import { locked } from './lookup.js';

function isWaiting(pairing: PairingRecord): boolean {
  return isPlayable(pairing) && pairing.matchId === null;
}

/** The pairings whose next match can begin, each with its position. */
export function waitingPairings({ state, pairings }: TournamentRecord): [number, PairingRecord][] {
  return state === 'running' ? [...pairings.entries()].filter(([, pairing]) => isWaiting(pairing)) : [];
}

/**
 * Opens a pairing's next match, already accepted and exempt from its captains' limits. The scheduler announces
 * it. Returns all of the tournament's pairings as they then are.
 */
export async function beginPairing(
  service: Service,
  tournament: TournamentRecord,
  position: number,
  threadId: string | null,
): Promise<readonly PairingRecord[]> {
  const begun = await locked(service, tournament, async (db, current) => {
    const pairing = current.pairings[position];
    if (!pairing) return ok(current.pairings);
    const matchId = isWaiting(pairing)
      ? await storeMatchFor(db, current, { ...pairing, threadId }, service.now())
      : pairing.matchId;
    // The thread is kept even if no match opened, so that an arena can use it for another.
    const pairings = current.pairings.with(position, { ...pairing, matchId, threadId });
    await savePairings(db, current, pairings);
    return ok(pairings);
  });
  return begun.ok ? begun.value : tournament.pairings;
}

async function storeMatchFor(
  db: Db,
  tournament: TournamentRecord,
  pairing: PairingRecord,
  now: Date,
): Promise<string | null> {
  const { id, guildId, channelId, entrants } = tournament;
  const { name, format, mode, pace, bestOf, language } = tournament.settings;
  const seated = <T>(sides: BySeat<T>): BySeat<T> => bySeat((seat) => sides[sideAt(pairing, seat)]);
  const [first, second] = seated(pairing.sides).map(
    (side) => entrants.find(({ number, left }) => number === side && !left)?.captainId,
  );
  // An entrant has just left. The tournament's chore is already scheduled, and will give the walkover.
  if (!first || !second) return null;
  const seats: BySeat<SeatHolder> = [
    { kind: 'user', id: first },
    { kind: 'user', id: second },
  ];
  const rules = forDiscord(PRESETS[mode]);
  const venue = { kind: 'server', guildId, channelId, reach: 'bot' } as const;
  const opening: Opening = {
    kind: 'duel',
    caller: null,
    venue,
    seats,
    start: alreadyAccepted(rules),
    settings: {
      pace,
      language,
      series: bestOf > 1 ? seated(pairing.wins) : null,
      tournament: { id, name, format, threadId: pairing.threadId },
    },
    unrated: await whyUnrated(db, rules, { venue, seats }, now),
  };
  return (await storeOpening(db, opening, now, null)).id;
}

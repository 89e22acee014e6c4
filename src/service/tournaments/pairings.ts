import { isPlayable } from '../../game/bracket.js';
import { PRESETS } from '../../game/rules.js';
import { type BySeat, bySeat } from '../../game/seat.js';
import type { Db } from '../../store/database/index.js';
import type { SeatHolder } from '../../store/record.js';
import { saveProgress, type TournamentRecord } from '../../store/tournaments.js';
import { whyUnrated } from '../competition/fair-play.js';
import { captainAt, sideAt } from '../competition/knockout.js';
import { alreadyAccepted, forDiscord, type Opening, storeOpening } from '../matches/opening.js';

/** The pairings whose next match can begin, by their place in the bracket. */
export function waitingPairings({ state, bracket, matchIds }: TournamentRecord): number[] {
  return state === 'running'
    ? [...bracket.entries()].flatMap(([index, pairing]) =>
        isPlayable(pairing) && !matchIds[index] ? index : [],
      )
    : [];
}

/** Opens a pairing's next match, already accepted and exempt from its captains' limits. The scheduler announces it. */
export async function openPairing(
  db: Db,
  tournament: TournamentRecord,
  index: number,
  threadId: string | null,
  now: Date,
): Promise<void> {
  const { id, guildId, channelId, bracket, matchIds, threadIds } = tournament;
  const { name, mode, pace, bestOf, language } = tournament.settings;
  const pairing = bracket[index];
  if (!pairing || !waitingPairings(tournament).includes(index)) return;
  const seated = <T>(sides: BySeat<T>): BySeat<T> => bySeat((seat) => sides[sideAt(pairing, seat)]);
  const [first, second] = seated(pairing.sides).map((seed) => captainAt(tournament, seed));
  // An entrant has just used /forget. The tournament's chore is already scheduled, and will give the
  // walkover.
  if (!first || !second) return;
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
      tournament: { id, name, threadId },
    },
    unrated: await whyUnrated(db, rules, { venue, seats }, now),
  };
  const match = await storeOpening(db, opening, now, null);
  await saveProgress(db, {
    ...tournament,
    matchIds: matchIds.with(index, match.id),
    threadIds: threadIds.with(index, threadId),
  });
}

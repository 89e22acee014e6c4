import type { Random } from '../../game/random.js';
import { type BySeat, bySeat, SEATS } from '../../game/seat.js';
import { scoresOf } from '../../game/tournament/arena.js';
import { type Pairing, sideAt, type Verdict } from '../../game/tournament/format.js';
import { formatOf } from '../../game/tournament/formats.js';
import { roundsAfter } from '../../game/tournament/knockout.js';
import type { Db } from '../../store/database/index.js';
import type { MatchRecord } from '../../store/record.js';
import type { Aftermath, Outcome } from '../../store/snapshot.js';
import type { TournamentRecord } from '../../store/tournament-row.js';
import { loadTournament } from '../../store/tournaments.js';
import { userAt } from '../seats.js';
import { type Outlook, outlookOf } from './outlook.js';
import { isStillPairing, scheduleTournamentChore, settlePairing } from './progress.js';

const MOVES_IN_A_FIGHT = 5;

/** The ending step that records a tournament match's result, and says what it means for its captains. */
export async function advanceTournament(
  db: Db,
  record: MatchRecord,
  random: Random,
): Promise<Partial<Outcome> | undefined> {
  const { settings, changedAt: now } = record;
  const before = settings.tournament && (await loadTournament(db, settings.tournament.id));
  if (!before) return undefined;
  const card = { channelId: before.channelId, messageId: before.messageId };
  if (before.isNewlyDamaged) await scheduleTournamentChore(db, before, now);
  const outlooksIn = (tournament: TournamentRecord): BySeat<Outlook> =>
    bySeat((seat) => outlookOf(tournament, userAt(record, seat) ?? '', now));
  if (before.state === 'cancelled')
    return { aftermath: { next: 'called-off', card, outlooks: outlooksIn(before) } };

  const position = before.pairings.findIndex(({ matchId }) => matchId === record.id);
  const pairing = before.pairings[position];
  if (before.state !== 'running' || !pairing) return undefined;
  const verdict = verdictOf(record, pairing);
  const after = await settlePairing(db, before, position, verdict, now, random);
  const common = { card, outlooks: outlooksIn(after), ...winningSeat(pairing, verdict) };
  if (!formatOf(after).eliminates) {
    const scores = scoresOf(after.pairings)[position];
    const points = bySeat((seat) => scores?.[sideAt(pairing, seat)] ?? 0);
    const wasStoodUp =
      verdict.how === 'no-show' &&
      common.outlooks.some(({ stage }) => stage === 'queued' || stage === 'opening');
    const next = !isStillPairing(after, now) ? 'time-up' : wasStoodUp ? 'stood-up' : 'next-match';
    return { aftermath: { next, points, ...common } };
  }
  return { aftermath: { next: nextInKnockout(after, position, verdict), ...common } };
}

function verdictOf(
  { match: { ending, ready, volleys }, outcome, clock }: MatchRecord,
  pairing: Pairing,
): Verdict {
  const { awardedTo } = outcome;
  if (awardedTo !== undefined) return { how: 'awarded', winner: sideAt(pairing, awardedTo), fought: false };
  if (!ending || ending.reason === 'moderated') return { how: 'stopped', winner: null, fought: false };
  if (ending.winner !== null) {
    const fought = SEATS.some(
      (seat) => volleys.filter((volley) => volley.seat === seat).length >= MOVES_IN_A_FIGHT,
    );
    return { how: ending.reason, winner: sideAt(pairing, ending.winner), fought };
  }
  // Nobody failed to show up for a match that lapsed with its clock stopped by a restore.
  if (clock.paused) return { how: 'stopped', winner: null, fought: false };
  const [shown, both] = SEATS.filter((seat) => ready[seat]);
  const winner = shown === undefined || both !== undefined ? null : sideAt(pairing, shown);
  return { how: 'no-show', winner, fought: false };
}

/** Sides and seats are either the same or swapped, so `sideAt` also turns a side into a seat. */
function winningSeat(pairing: Pairing, { winner }: Verdict): Pick<Aftermath, 'winner'> {
  return winner === null ? {} : { winner: sideAt(pairing, winner) };
}

function nextInKnockout(
  { pairings, state }: TournamentRecord,
  position: number,
  { how }: Verdict,
): Aftermath['next'] {
  const pairing = pairings[position];
  if (!pairing?.settled) return how === 'stopped' ? 'replay' : 'series';
  if (pairing.winner === null) return 'both-out';
  if (state === 'over') return 'title';
  return roundsAfter(pairings, pairing) === 1 ? 'final' : 'round';
}

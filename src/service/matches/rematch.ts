import type { Ending } from '../../game/match.js';
import { refuse } from '../../game/result.js';
import { type BySeat, bySeat, other, type Seat } from '../../game/seat.js';
import { latestInSeries } from '../../store/matches.js';
import type { MatchRecord } from '../../store/record.js';
import { summarise } from '../../store/summary.js';
import { LEVELS, type Level } from '../../strategy/index.js';
import { query } from '../database.js';
import { isHunt, isInvited, type MatchHandle, type PublicMatch, playsItself, recordOf } from '../handle.js';
import type { Changed } from '../refusal.js';
import { seatOf } from '../seats.js';
import type { Caller, Service } from '../service.js';
import { admitChallenge } from './admission.js';
import { accept, offer, type Setting } from './challenges.js';
import type { Admission } from './change.js';
import { findMatch } from './lookup.js';

/** Each seat's wins in a series of rematches, including this match once it is decided. */
export function seriesAfter(
  { settings }: Pick<MatchRecord, 'settings'>,
  ending: Ending | null,
): BySeat<number> {
  return bySeat((seat) => (settings.series?.[seat] ?? 0) + (seat === ending?.winner ? 1 : 0));
}

function swapped<T>(pair: BySeat<T>): BySeat<T> {
  return bySeat((seat) => pair[other(seat)]);
}

/**
 * Offers the next match in the series that `pressed` belongs to, with the seats of its latest match swapped.
 * If the other captain has already offered it, this accepts.
 */
export async function rematch(
  service: Service,
  caller: Caller,
  setting: Setting,
  pressed: MatchHandle,
): Promise<Changed> {
  const seriesId = pressed.seriesId ?? pressed.id;
  const last = (await query(service, (db) => latestInSeries(db, seriesId, ['over']))) ?? recordOf(pressed);
  const seat = seatOf(last, caller.id);
  if (seat === null) return refuse({ code: 'not-a-captain' });
  const guest = last.seats[other(seat)];
  if (pressed.phase !== 'over' || isHunt(last) || (guest.kind !== 'user' && guest.kind !== 'computer')) {
    return refuse({ code: 'no-rematch' });
  }

  const admit: Admission = async (db) => {
    const live = await latestInSeries(db, seriesId, ['challenge', 'placement', 'battle']);
    if (!live) return admitChallenge(db, caller, guest, service.now());
    const { match, earlier: _, ...columns } = live;
    return refuse({
      code: 'rematch-running',
      matches: [{ ...columns, ...summarise(live), phase: match.phase }],
    });
  };
  const settings = {
    host: other(seat),
    pace: last.settings.pace,
    pilots: swapped(last.settings.pilots),
    series: swapped(seriesAfter(last, last.match.ending)),
  };
  const terms = { rules: last.match.rules, guest, settings, seriesId };
  const offered = await offer(service, caller, setting, terms, admit);

  const [live] = !offered.ok && offered.refusal.code === 'rematch-running' ? offered.refusal.matches : [];
  const theirs = live && isInvited(live, caller.id) && (await findMatch(service, live.id));
  return theirs ? accept(service, caller, theirs) : offered;
}

/** The level above that of the computer that lost this match. Null if it did not lose, or was at the top one. */
export function levelEarned(match: PublicMatch): Level | null {
  const winner = match.spectate().ending?.winner ?? null;
  if (winner === null || match.seats[other(winner)].kind !== 'computer' || playsItself(match)) return null;
  return LEVELS.find((_, nth) => LEVELS[nth - 1] === match.pilots[other(winner)]) ?? null;
}

/** Opens a match for anyone against the level that `won` has earned, with its rules. It begins no series. */
export async function playNextLevel(
  service: Service,
  caller: Caller,
  setting: Setting,
  won: MatchHandle,
): Promise<Changed> {
  const level = levelEarned(won);
  if (!level) return refuse({ code: 'no-rematch' });
  const guest = { kind: 'computer' } as const;
  const settings = { host: 0, pace: null, pilots: [null, level], series: null } as const;
  return offer(service, caller, setting, { rules: won.rules, guest, settings });
}

/** The seat of a duel's winner, unless there is none or they can no longer be challenged. */
export function winnerToChallenge(match: MatchHandle): Seat | null {
  const winner = match.spectate().ending?.winner ?? null;
  if (winner === null || isHunt(match)) return null;
  const { kind } = match.seats[winner];
  return kind === 'user' || kind === 'computer' ? winner : null;
}

/** Opens a spectator's challenge to the winner of a match, with its rules and pace. It begins no series. */
export async function challengeWinner(
  service: Service,
  caller: Caller,
  setting: Setting,
  match: MatchHandle,
): Promise<Changed> {
  const winner = winnerToChallenge(match);
  if (winner === null) return refuse({ code: 'no-rematch' });
  if (seatOf(match, caller.id) === winner) return refuse({ code: 'self-challenge' });
  const guest = match.seats[winner];
  const { pace, pilots } = match.settings;
  // A match against the computer has no pace, and the computer's level is no strategy for a person.
  const isComputerBeaten = match.seats[other(winner)].kind === 'computer';
  const settings = {
    host: 0,
    pace: pace ?? setting.pace,
    pilots: [pilots[isComputerBeaten ? winner : other(winner)], pilots[winner]],
    series: null,
  } as const;
  return offer(service, caller, setting, { rules: match.rules, guest, settings });
}

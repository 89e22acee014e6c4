import { other, SEATS, type Seat } from '../../game/seat.js';
import type { Posted, Reason, Wait } from '../../service/service.js';
import { hasMovedOn, type Situation, styleOf } from './route.js';

// Decides which captains an announcement should alert, by a ping or a DM.

/** A captain who pressed or typed anything this recently is taken to be still looking at the board. */
export const STILL_LOOKING = 20_000;
/** How long the ping of a captain who is still looking is held back. */
export const HOLD = 30_000;
/** How long an open challenge waits before it calls the members who pressed Notify me. */
const BEFORE_CALL = 60_000;

/** The captains to alert now, and why. Whether each of them wants pings or DMs is not yet considered. */
export interface Alert {
  readonly waits: readonly Wait[];
  readonly reason: Reason;
}

const REASON_IN = { challenge: 'news', placement: 'placing', battle: 'turn', over: 'news' } as const;

/**
 * Answers with the alert that is due now, and with any ping to hold back for later. `isEdit` is false if the
 * news is a new board, which moves the channel up the screen whether or not it mentions anyone.
 */
export function alertFor(situation: Situation, isEdit: boolean): { alert: Alert; held?: Posted['held'] } {
  const { match, now, actor, learned, seenAt, busyAt } = situation;
  const { posted, clock, phase, turn } = match;
  const waitFor = (seat: Seat): Wait => ({ seat, after: clock.moves[seat]?.requestId ?? null });
  const reason = REASON_IN[phase];
  // A lost card is posted again further down, where captains who did not cause it may not be looking.
  const isCardLost = learned.uneditable.length > 0 && phase === 'placement' && actor === null;
  const isNews = hasMovedOn(situation) || isCardLost;

  if (clock.reminded && (isNews || !posted?.reminder))
    return { alert: { waits: [waitFor(turn)], reason: 'reminder' } };

  if (!isNews) {
    const held = posted?.held;
    const hasSeenEnding = held && phase === 'over' && seenAt[held.seat] > -Infinity;
    if (!held || held.seat === actor || hasActed(situation, held) || hasSeenEnding)
      return { alert: { waits: [], reason } };
    // A ping moves the board up the screen, so it must not arrive under the thumb of a captain who is aiming.
    const at = Math.max(
      held.at,
      seenAt[held.seat] + HOLD,
      Math.min(busyAt[held.seat] + HOLD, lastCall(situation)),
    );
    return at <= now
      ? { alert: { waits: [waitFor(held.seat)], reason } }
      : { alert: { waits: [], reason }, held: { ...held, at } };
  }
  // The call is the ping of the open seat. It is held back, so that a challenge that is taken or withdrawn at once calls nobody.
  if (phase === 'challenge' && match.settings.calls)
    return { alert: { waits: [], reason }, held: { ...waitFor(other(match.host)), at: now + BEFORE_CALL } };
  const isLooking = (seat: Seat): boolean =>
    styleOf(situation) === 'single' &&
    !wasResigned(situation) &&
    (seat === actor || now - seenAt[seat] < STILL_LOOKING);
  const isBusy = (seat: Seat): boolean => isEdit && seat !== actor && now - busyAt[seat] < STILL_LOOKING;
  const seats = seatsConcerned(situation);
  // A captain who watches their match end needs no ping at all.
  const later = seats.find((seat) => isBusy(seat) || (phase !== 'over' && isLooking(seat)));
  return {
    alert: { waits: seats.filter((seat) => seat !== later && !isLooking(seat)).map(waitFor), reason },
    held: later === undefined ? undefined : { ...waitFor(later), at: now + HOLD },
  };
}

/** How long another match may keep a ping back. Only a battle has a reminder, so before it half the time is kept. */
function lastCall({ match: { phase, clock, deadline } }: Situation): number {
  return deadline && phase !== 'battle' ? (clock.activeAt + deadline.getTime()) / 2 : Infinity;
}

/** The seats to alert about this change. Against the computer, the only person has just moved. */
function seatsConcerned(situation: Situation): Seat[] {
  const { kind, posted, settings, clock } = situation.match;
  const { phase, turn, grids, volleys } = situation.match.spectate();
  if (kind !== 'duel') return [];
  switch (phase) {
    case 'challenge':
      return settings.quiet ? [] : [other(settings.host)];
    case 'placement':
      return SEATS.filter((seat) => !grids[seat].ready && (seat === settings.host || !clock.moves[seat]));
    case 'battle':
      return styleOf(situation) !== 'single' && volleys.at(-1)?.seat === turn ? [] : [turn];
    case 'over': {
      const wasNeverAccepted = (posted?.phase ?? 'challenge') === 'challenge' && volleys.length === 0;
      return wasNeverAccepted ? [] : SEATS.filter((seat) => seat !== situation.actor);
    }
  }
}

/** Whether a captain has done anything in the match since the wait for them began. */
export function hasActed({ match }: Situation, { seat, after }: Wait): boolean {
  return (match.clock.moves[seat]?.requestId ?? null) !== after;
}

/** A resignation can come at any moment, so its opponent is always told, even one who seems to be looking. */
export function wasResigned({ match }: Situation): boolean {
  return match.spectate().ending?.reason === 'resigned';
}

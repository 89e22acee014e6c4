import { isDeepStrictEqual } from 'node:util';
import type { Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { Words } from '../../locales/words.js';
import type { MatchHandle } from '../../service/handle.js';
import { fleetMark } from '../../service/matches/moves.js';
import { hasCrew } from '../../service/seats.js';
import type { Activity, BoardState } from '../../service/service.js';
import { lastAim, legalAim, NO_AIM } from '../messages/aim.js';
import { deadlineOn } from '../messages/private-board.js';

// The one rule for what a redraw keeps of what someone was doing on their own board, whether it is ephemeral
// or a DM.

export function boardStateOf(match: MatchHandle, view: View<Seat>, offersStart = false): BoardState {
  const { ready, vessels } = view.grids[view.viewer];
  return {
    // An acceptance must not take the ship out of the hand of a challenger who is still placing.
    phase: view.phase === 'challenge' && !ready ? 'placement' : view.phase,
    moveCount: view.volleys.length,
    ready,
    fleet: fleetMark(vessels),
    offersStart: offersStart && match.announced < match.news,
    deadline: deadlineOn(match, view)?.getTime() ?? null,
  };
}

export function isSamePosition(a: BoardState, b: BoardState): boolean {
  return isDeepStrictEqual({ ...a, deadline: null }, { ...b, deadline: null });
}

/** How many moves this person has made since the first `moveCount` of the match. */
export function ownMovesSince(
  match: MatchHandle,
  view: View<Seat>,
  userId: string,
  moveCount: number,
): number {
  return hasCrew(match)
    ? match.gunners.filter(({ move, captainId }) => captainId === userId && move >= moveCount).length
    : view.volleys.slice(moveCount).filter(({ seat }) => seat === view.viewer).length;
}

/** What is left of an activity in the match as it is now. A gunner is told if a crewmate has spoilt their aim. */
export function carriedOver(
  t: Words,
  match: MatchHandle,
  view: View<Seat>,
  userId: string,
  { board: before, aim: wanted = NO_AIM, hand, notice }: Activity,
): Activity {
  const board = boardStateOf(match, view, before.offersStart);
  if (ownMovesSince(match, view, userId, before.moveCount) > 0)
    return { board, aim: lastAim(view, view.viewer) };
  const aim = legalAim(view, wanted);
  const isSpoilt = aim.weapon !== wanted.weapon || aim.picks.length < wanted.picks.length;
  return {
    board,
    aim,
    ...(isSamePosition(before, board) && { hand, notice }),
    ...(isSpoilt && hasCrew(match) && !view.ending && { notice: t('raid.aimChanged') }),
  };
}

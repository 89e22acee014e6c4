import { isDeepStrictEqual } from 'node:util';
import type { Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { MatchHandle } from '../../service/handle.js';
import { fleetMark } from '../../service/matches/moves.js';
import type { BoardState } from '../../service/service.js';
import { deadlineOn, type Look, privateBoard } from '../messages/private-board.js';
import type { PrivatePost } from '../transport/post.js';

// The one rule for when a captain's own board is redrawn, whether it is ephemeral or a DM.

/** `text` leaves the picture and the buttons alone, since the captain may be halfway through aiming. */
export type Redraw = 'nothing' | 'text' | 'everything';

export function boardStateOf(match: MatchHandle, view: View<Seat>, offersStart = false): BoardState {
  const { ready, vessels } = view.grids[view.viewer];
  return {
    // An acceptance must not redraw the buttons under a challenger who is still placing.
    phase: view.phase === 'challenge' && !ready ? 'placement' : view.phase,
    moveCount: view.volleys.length,
    ready,
    fleet: fleetMark(vessels),
    offersStart,
    deadline: deadlineOn(match, view)?.getTime() ?? null,
  };
}

/** `shown` is null when it is not known what the board shows. */
export function redrawFor(shown: BoardState | null, wanted: BoardState): Redraw {
  if (!shown || !isDeepStrictEqual({ ...shown, deadline: wanted.deadline }, wanted)) return 'everything';
  return shown.deadline === wanted.deadline ? 'nothing' : 'text';
}

export async function redrawnBoard(
  match: MatchHandle,
  view: View<Seat>,
  look: Look,
  redraw: Redraw,
): Promise<PrivatePost> {
  const isTextOnly = redraw === 'text';
  return {
    ...(await privateBoard(match, view, { ...look, keepsPicture: isTextOnly })),
    keepsRows: isTextOnly,
  };
}

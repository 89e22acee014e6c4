import { isInvited, type MatchHandle } from '../../service/handle.js';
import { seatOf } from '../../service/seats.js';
import { invitation, privateCard } from '../messages/card.js';
import { type Look, spectatorsBoard } from '../messages/private-board.js';
import { canAttach, missing } from '../parts/permissions.js';
import { privately } from '../transport/post.js';
import { boardStateOf } from './activity.js';
import type { Context } from './context.js';

/** Shows the caller what they may see of a match: a captain's own view, or else the spectators'. */
export async function showBoard(
  context: Context,
  match: MatchHandle,
  { offersStart, ...doing }: Pick<Look, 'aim' | 'hand' | 'notice' | 'offersStart'> = {},
): Promise<void> {
  const { t, caller, captain, interaction, reply, place, dms, privateBoards } = context;
  const reader = {
    id: caller.id,
    channelId: place.venue.channelId,
    t,
    pictures: canAttach(interaction) && !captain.text,
    offersDm: captain.dm !== 'on' && !match.alone && !place.isBotDm && seatOf(match, caller.id) !== null,
    lacksEmbeds: missing(interaction, 'EmbedLinks').length > 0,
  };
  const view = match.seenBy(caller);
  if (isInvited(match, caller.id)) return void (await reply.show(privately(invitation(t, match))));
  if (!view) return void (await reply.show(spectatorsBoard(match, reader)));
  const activity = { ...doing, board: boardStateOf(match, view, offersStart) };
  if (await dms.answer(context, match, activity)) return;
  await privateBoards.show(reply, match, reader, activity);
}

/** Opens a match that is played alone, in place of any private message that was pressed. A raid has no placing. */
export async function showOpening(context: Context, match: MatchHandle): Promise<void> {
  if (match.phase !== 'placement') return showBoard(context, match);
  await context.reply.show(privately(privateCard(context.t, match)));
}

/**
 * Call this before answering a press on a private board with a new message. A board that a restart has
 * stopped is then brought up to date, and follows the match again.
 */
export async function resumeBoard(context: Context, match: MatchHandle): Promise<void> {
  const { reply, caller, privateBoards } = context;
  if (
    reply.pressed?.kind === 'ephemeral' &&
    !privateBoards.isFollowing(match.id, caller.id, reply.pressed.id)
  )
    await showBoard(context, match);
}

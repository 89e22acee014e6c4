import { channelOf, type PublicMatch } from '../../service/handle.js';
import type { MessageRef } from '../../service/service.js';
import { customId } from '../parts/custom-id.js';
import type { Channels, Seen } from '../transport/channels.js';

// A message that answers an interaction has no nonce. If the bot died or lost the response before it
// could record one, only the channel knows that it is there.

/** What an earlier attempt at an announcement left in the channel. */
export interface Unrecorded {
  readonly board: MessageRef | null;
  /** The message, be it the board or a ping, that has told all of these people since the last move. */
  mentioning(userIds: readonly string[]): MessageRef | null;
}

/** In each phase, a match's live message has one of these buttons. */
const BOARD_ACTIONS = ['accept', 'quick', 'more', 'rematch', 'replay'];

export const NOTHING: Unrecorded = { board: null, mentioning: () => null };

export async function findUnrecorded(channels: Channels, match: PublicMatch): Promise<Unrecorded> {
  const { id, posted, clock } = match;
  const channelId = channelOf(match);
  const latest = await channels.latestOwn(channelId);
  const refTo = (message: Seen | undefined): MessageRef | null =>
    message ? { channelId, messageId: message.id } : null;
  const marks = BOARD_ACTIONS.map((action) => customId(action, id));
  const board = latest.find(
    (each) => isAfter(each, posted?.messageId) && marks.some((mark) => each.buttonIds.includes(mark)),
  );
  const boardId = board?.id ?? posted?.messageId;
  const known = [posted?.ping?.messageId, ...clock.moves.map((move) => move?.requestId)];
  const calls = latest.filter(
    (each) =>
      (each === board || each.content.includes(`${channelId}/${boardId}`)) &&
      known.every((other) => isAfter(each, other)),
  );
  return {
    board: refTo(board),
    mentioning: (userIds) =>
      refTo(calls.find(({ mentioned }) => userIds.every((userId) => mentioned.includes(userId)))),
  };
}

/** Discord's ids, of messages and interactions alike, rise with its own clock. */
function isAfter(message: Seen, id: string | null | undefined): boolean {
  return BigInt(message.id) > BigInt(id ?? 0);
}

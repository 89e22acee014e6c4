import type { PublicMatch } from '../../service/handle.js';
import type { MessageRef } from '../../service/service.js';

// Discord can drop a repeat of a message that the bot's token sends, but not of a reply to an interaction,
// and only for a few minutes. So if the bot died, or lost Discord's answer, before it recorded a message,
// it looks for that message in the channel before it posts another.

/** The match that a message belongs to, and whether it is a ping rather than a card, board or result. */
export interface Mark {
  readonly matchId: string;
  readonly isPing: boolean;
}

/** One of the bot's own messages, as a search of a channel found it. */
export interface Found extends MessageRef {
  readonly content: string;
  readonly mentioned: readonly string[];
  /** Null if it has no button of any match. */
  readonly mark: Mark | null;
}

/** A card or board of the match that is newer than the recorded one. */
export function unrecordedBoard({ id, posted }: PublicMatch, found: readonly Found[]): MessageRef | null {
  return refTo(
    found.find(
      (message) =>
        message.mark?.matchId === id && !message.mark.isPing && isAfter(message, posted?.messageId),
    ),
  );
}

/** A message, the board itself or a ping that leads to it, that has mentioned all these people since the last move. */
export function unrecordedPing(
  { id: matchId, posted, clock }: PublicMatch,
  found: readonly Found[],
  board: MessageRef,
  userIds: readonly string[],
): MessageRef | null {
  const isNewBoard = (message: Found): boolean =>
    message.messageId === board.messageId && isAfter(message, posted?.messageId);
  const isPing = ({ mark, content }: Found): boolean =>
    mark
      ? mark.isPing && mark.matchId === matchId
      : content.includes(`${board.channelId}/${board.messageId}`);
  const earlier = [posted?.ping?.messageId, ...clock.moves.map((move) => move?.requestId)];
  return refTo(
    found.find(
      (message) =>
        (isNewBoard(message) || isPing(message)) &&
        earlier.every((id) => isAfter(message, id)) &&
        userIds.every((userId) => message.mentioned.includes(userId)),
    ),
  );
}

function refTo(message: Found | undefined): MessageRef | null {
  return message ? { channelId: message.channelId, messageId: message.messageId } : null;
}

/** Discord's ids rise with time, for messages and interactions alike. */
function isAfter({ messageId }: Found, id: string | null | undefined): boolean {
  return BigInt(messageId) > BigInt(id ?? 0);
}

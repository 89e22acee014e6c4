import { botCanPost, type MatchHandle } from '../../service/handle.js';
import { findMatch } from '../../service/matches/lookup.js';
import { superseded } from '../messages/leftovers.js';
import { publicly } from '../transport/post.js';
import { announceStalled, isOnBoard } from './changes.js';
import type { Args, Context } from './context.js';

// A press may be the bot's only chance to put a chat right, whatever it was for.

/** On a reminder or a result, which must not be taken for a board. */
const ASIDES = ['time', 'rematch', 'replay', 'review'];
const AIMING = ['column', 'columns', 'cell'];

/** A pressed board that is behind catches up, and a leftover is retired. Answers with the match as it then is. */
export async function beforePress(
  context: Context,
  match: MatchHandle,
  action: string,
  [turn]: Args,
): Promise<MatchHandle | null> {
  if (ASIDES.includes(action) || !isOnBoard(context, match)) return match;
  if (await announceStalled(context, match)) return findMatch(context.service, match.id);

  const { reply } = context;
  const isLeftover = match.announced === match.news && reply.pressed?.id !== match.posted?.messageId;
  // One that shows this turn can still be fired from, which makes it the board.
  const isUsable = AIMING.includes(action) && match.phase === 'battle' && Number(turn) === match.moveCount;
  if (isLeftover && !isUsable && !botCanPost(match.venue)) await reply.update(superseded(match));
  return match;
}

/** A chat may never have been shown the end of a match that has since been erased. */
export async function retireErased({ reply, place }: Context): Promise<void> {
  if (reply.pressed?.kind === 'shared' && !botCanPost(place.venue))
    await reply.update(publicly({ keepsFiles: true }));
}

/** A private press shows the chat a battle that it has yet to see, once the caller has their own answer. */
export async function afterPress(context: Context, match: MatchHandle): Promise<void> {
  const isPrivate = context.reply.pressed?.kind === 'ephemeral';
  if (isPrivate && match.phase !== 'placement' && !botCanPost(match.venue))
    await announceStalled(context, match);
}

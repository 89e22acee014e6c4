import { isBeforeBattle } from '../../game/match.js';
import { botCanPost, type MatchHandle } from '../../service/handle.js';
import { findMatch } from '../../service/matches/lookup.js';
import { superseded } from '../messages/leftovers.js';
import { publicly } from '../transport/post.js';
import type { Args, Role } from './buttons.js';
import { announceStalled, isOnBoard } from './changes.js';
import type { Context } from './context.js';

// Where the bot can only answer, a press is its one chance to correct a message that is out of date.
// So every press on a match does that first, whatever the button was for.

/**
 * Updates a pressed board that is behind, or retires one that a newer board has replaced. Returns
 * the match as it then is.
 */
export async function beforePress(
  context: Context,
  match: MatchHandle,
  role: Role,
  [drawnForMove]: Args,
): Promise<MatchHandle | null> {
  if (role === 'onPing' || role === 'onResult' || !isOnBoard(context, match)) return match;
  if (await announceStalled(context, match)) return findMatch(context.service, match.id);

  const { reply } = context;
  const isLeftover = match.announced === match.news && reply.pressed?.id !== match.posted?.messageId;
  // An old board that shows the present turn can still be fired from, and then becomes the live one.
  const isUsable = role === 'aiming' && match.phase === 'battle' && Number(drawnForMove) === match.moveCount;
  if (isLeftover && !isUsable && !botCanPost(match.venue)) await reply.update(superseded(match));
  return match;
}

/** Takes the buttons off the board of an erased match, whose ending the chat may never have been shown. */
export async function retireErased({ reply, place }: Context): Promise<void> {
  if (reply.pressed?.kind === 'shared' && !botCanPost(place.venue))
    await reply.update(publicly({ keepsFiles: true }));
}

/** Once a press on a private board is answered, its token posts any news that the chat is still owed. */
export async function afterPress(context: Context, match: MatchHandle): Promise<void> {
  const isPrivate = context.reply.pressed?.kind === 'ephemeral';
  if (isPrivate && !isBeforeBattle(match) && !botCanPost(match.venue)) await announceStalled(context, match);
}

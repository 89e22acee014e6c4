import { isBeforeBattle } from '../../game/match.js';
import { botCanPost, type MatchHandle } from '../../service/handle.js';
import { findMatch } from '../../service/matches/lookup.js';
import { isStillOffered } from '../parts/pressed.js';
import { publicly } from '../transport/post.js';
import type { Args, Role } from './buttons.js';
import { announceStalled, isOnBoard, originOf } from './changes.js';
import type { Context } from './context.js';

// A press is a chance to correct a message that is out of date, and the only one where the bot can only
// answer. So every press on a match does that first, whatever the button was for.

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

  const { reply, announcer, interaction } = context;
  // An old board that shows the present turn can still be fired from, and then becomes the live one.
  const isUsable = role === 'aiming' && match.phase === 'battle' && Number(drawnForMove) === match.moveCount;
  const isWrong =
    role === 'aiming'
      ? !isUsable && isStillOffered(interaction)
      : reply.pressed?.id !== match.posted?.messageId && !botCanPost(match.venue);
  if (isWrong && match.announced === match.news)
    await announcer.redraw(match, originOf(context, match, 'board'));
  return match;
}

/** Leaves only the text of an erased match's board, since the chat may never have been shown its ending. */
export async function retireErased({ reply, place, interaction }: Context): Promise<void> {
  if (interaction.isMessageComponent() && reply.pressed?.kind === 'shared' && !botCanPost(place.venue))
    await reply.update(publicly({ content: interaction.message.content }));
}

/** Once a press on a private board is answered, its token posts any news that the chat is still owed. */
export async function afterPress(context: Context, match: MatchHandle): Promise<void> {
  const isPrivate = context.reply.pressed?.kind === 'ephemeral';
  if (isPrivate && !isBeforeBattle(match) && !botCanPost(match.venue)) await announceStalled(context, match);
}

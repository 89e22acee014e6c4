import { setImmediate as nextTurn } from 'node:timers/promises';
import { isBeforeBattle } from '../game/match.js';
import { botCanPost, type MatchHandle } from '../service/handle.js';
import { findMatch } from '../service/matches/lookup.js';
import { conclude, refuse, tell } from './answering/answers.js';
import { type Args, Buttons, type Role } from './answering/buttons.js';
import { announceStalled, isOnBoard, originOf } from './answering/changes.js';
import type { Context } from './answering/context.js';
import { presses as check } from './features/admin/check.js';
import { presses as admin } from './features/admin/flow.js';
import { presses as board } from './features/board/flow.js';
import { presses as more } from './features/board/more.js';
import { presses as challenge } from './features/challenge/flow.js';
import { presses as firing } from './features/firing/flow.js';
import { presses as hunts } from './features/hunts/flow.js';
import { presses as leaderboard } from './features/leaderboard/flow.js';
import { presses as leaving } from './features/leaving/flow.js';
import { presses as placing } from './features/placing/flow.js';
import { presses as play } from './features/play/flow.js';
import { presses as preferences } from './features/preferences/flow.js';
import { presses as raid } from './features/raid/flow.js';
import { presses as replay } from './features/replay/flow.js';
import { presses as tournament } from './features/tournament/flow.js';
import { isStillOffered } from './parts/place.js';
import { publicly } from './transport/post.js';

export const BUTTONS = new Buttons([
  admin,
  check,
  board,
  more,
  challenge,
  firing,
  hunts,
  leaderboard,
  leaving,
  placing,
  play,
  preferences,
  raid,
  replay,
  tournament,
  { other: { cancel: (context) => conclude(context, context.t('notice.cancelled')) } },
]);

/** Hands a button, menu option or form to its feature. */
export async function press(context: Context, id: string): Promise<void> {
  const { action, args } = BUTTONS.read(id);
  if (action?.role === null) return action.run(context, args);
  const [matchId, ...rest] = args;
  if (!action || !matchId) return tell(context, context.t('notice.unknown'));

  // A crowd's presses begin one to a turn of the event loop, so that other matches are served between them.
  await context.arrivals.run(matchId, nextTurn);
  const found = await findMatch(context.service, matchId);
  if (found) context.presence.note(context.caller.id, found.id, context.place);
  const match = found && (await beforePress(context, found, action.role, rest));
  if (!match) return retireErased(context).then(() => refuse(context, { code: 'no-such-match' }));
  await action.run(context, match, rest);
  await afterPress(context, match);
}

// A press is a chance to correct a message that is out of date, and the only one where the bot can only
// answer. So every press on a match does that first, whatever the button was for.

/**
 * Updates a pressed board that is behind, or retires one that a newer board has replaced. Returns
 * the match as it then is.
 */
async function beforePress(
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
async function retireErased({ reply, place, interaction }: Context): Promise<void> {
  if (interaction.isMessageComponent() && reply.pressed?.kind === 'shared' && !botCanPost(place.venue))
    await reply.update(publicly({ content: interaction.message.content }));
}

/** Once a press on a private board is answered, its token posts any news that the chat is still owed. */
async function afterPress(context: Context, match: MatchHandle): Promise<void> {
  const isPrivate = context.reply.pressed?.kind === 'ephemeral';
  if (isPrivate && !isBeforeBattle(match) && !botCanPost(match.venue)) await announceStalled(context, match);
}

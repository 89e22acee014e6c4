import { setImmediate as nextTurn } from 'node:timers/promises';
import { findMatch } from '../service/matches/lookup.js';
import { conclude, refuse, tell } from './answering/answers.js';
import { Buttons } from './answering/buttons.js';
import type { Context } from './answering/context.js';
import { afterPress, beforePress, retireErased } from './answering/stale-boards.js';
import { presses as check } from './features/admin/check.js';
import { presses as admin } from './features/admin/flow.js';
import { presses as backing } from './features/backing/flow.js';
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

export const BUTTONS = new Buttons([
  admin,
  check,
  backing,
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

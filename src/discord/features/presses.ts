import { findMatch } from '../../service/matches/lookup.js';
import type { Context, Presses } from '../context.js';
import { conclude, refuse, tell } from '../parts/answers.js';
import { presses as check } from './admin/check.js';
import { presses as admin } from './admin/flow.js';
import { presses as backing } from './backing/flow.js';
import { afterPress, beforePress, retireErased } from './board/catch-up.js';
import { presses as board } from './board/flow.js';
import { presses as more } from './board/more.js';
import { presses as challenge } from './challenge/flow.js';
import { presses as firing } from './firing/flow.js';
import { presses as hunts } from './hunts/flow.js';
import { presses as leaderboard } from './leaderboard/flow.js';
import { presses as leaving } from './leaving/flow.js';
import { presses as placing } from './placing/flow.js';
import { presses as preferences } from './preferences/flow.js';
import { presses as replay } from './replay/flow.js';
import { presses as tournament } from './tournament/flow.js';

const FEATURES: readonly Presses[] = [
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
  preferences,
  replay,
  tournament,
  { other: { cancel: (context) => conclude(context, context.t('notice.cancelled')) } },
];

const IN_MATCH = new Map(FEATURES.flatMap(({ inMatch = {} }) => Object.entries(inMatch)));
const OTHER = new Map(FEATURES.flatMap(({ other = {} }) => Object.entries(other)));

/** Hands a button, menu option or form to its feature. */
export async function press(context: Context, id: string): Promise<void> {
  const [action = '', ...args] = id.split(':');
  const [other, inMatch] = [OTHER.get(action), IN_MATCH.get(action)];
  if (other) return other(context, args);
  const [matchId, ...rest] = args;
  if (!inMatch || !matchId) return tell(context, context.t('notice.unknown'));

  const found = await findMatch(context.service, matchId);
  const match = found && (await beforePress(context, found, action, rest));
  if (!match) return retireErased(context).then(() => refuse(context, { code: 'no-such-match' }));
  await inMatch(context, match, rest);
  await afterPress(context, match);
}

import { findTable } from '../service/lookup.js';
import type { Table } from '../service/table.js';
import type { Call } from './call.js';
import { type MatchAction, type OtherAction, parseCustomId } from './custom-id.js';
import { refuse, tellCaller } from './flows/answers.js';
import { acceptChallenge, declineChallenge, offerRematch } from './flows/challenging.js';
import { fireChosen, pickCell, showColumn, showColumns } from './flows/firing.js';
import { shareHunt } from './flows/hunting.js';
import { endMatch, resetNow } from './flows/moderating.js';
import { arrange, openForm, placeChosen, quickStart, submitForm } from './flows/placing.js';
import { changePreferences, forgetCaller } from './flows/preferring.js';
import { showLeaderboard } from './flows/ranking.js';
import { showReplay, showReview } from './flows/replaying.js';
import { confirmResignation, resignNow } from './flows/resigning.js';
import { backCaptain, lookAt, showPanel } from './flows/watching.js';
import { NOTICES } from './words/notices.js';
import { ASK } from './words/private.js';

type Args = readonly string[];

const IN_MATCH: Record<MatchAction, (call: Call, table: Table, args: Args) => Promise<void>> = {
  accept: acceptChallenge,
  decline: declineChallenge,
  panel: showPanel,
  quick: quickStart,
  shuffle: (call, table) => arrange(call, table, 'shuffle'),
  undo: (call, table) => arrange(call, table, 'undo'),
  clear: (call, table) => arrange(call, table, 'clear'),
  ready: (call, table) => arrange(call, table, 'keep', true),
  type: openForm,
  typed: submitForm,
  place: placeChosen,
  columns: showColumns,
  column: showColumn,
  cell: pickCell,
  fire: fireChosen,
  fleet: lookAt,
  leave: confirmResignation,
  resign: resignNow,
  end: endMatch,
  back: backCaptain,
  rematch: offerRematch,
  replay: showReplay,
  review: showReview,
  share: shareHunt,
};

const OTHERS: Record<OtherAction, (call: Call, args: Args) => Promise<void>> = {
  ranks: showLeaderboard,
  dm: (call) => changePreferences(call, { dm: 'on' }),
  forget: forgetCaller,
  reset: resetNow,
  cancel: ({ reply }) => reply.show({ content: ASK.cancelled }),
};

/** A button, menu option or form. Its id says what is wanted; whether that is allowed is judged afresh. */
export async function press(call: Call, id: string): Promise<void> {
  const pressed = parseCustomId(id);
  if (!pressed) return tellCaller(call, NOTICES.unknown);
  if (!('matchId' in pressed)) return OTHERS[pressed.action](call, pressed.args);
  const table = await findTable(call.service, pressed.matchId);
  if (!table) return refuse(call, { code: 'no-such-match' });
  await IN_MATCH[pressed.action](call, table, pressed.args);
}

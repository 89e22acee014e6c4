import { startDaily, todaysWin } from '../../service/hunts.js';
import type { Outcome } from '../../service/service.js';
import { isHunt, type Table } from '../../service/table.js';
import { dayOf } from '../../service/timing.js';
import type { Call } from '../call.js';
import { sharedHunt } from '../messages/hunt.js';
import { HUNT } from '../words/hunt.js';
import { refusalWords } from '../words/notices.js';
import { bestFor, inServer, refuse, showBoard, tellCaller } from './answers.js';

/** Shows a new hunt, or brings back the one under way. `explain` says why, for a caller who wanted a new one. */
export function showHunt(call: Call, outcome: Outcome, explain: boolean): Promise<void> {
  if (outcome.ok) return showBoard(call, outcome.value);
  const { refusal } = outcome;
  if (refusal.code !== 'hunt-running') return refuse(call, refusal);
  return showBoard(call, refusal.table, { notice: explain ? `⚠️ ${refusalWords(refusal)}` : undefined });
}

export function huntDaily(call: Call): Promise<void> {
  const { service, caller } = call;
  return inServer(call, async (venue) => {
    const outcome = await startDaily(service, caller, venue);
    const running = !outcome.ok && outcome.refusal.code === 'hunt-running' ? outcome.refusal.table : null;
    const isOld = running !== null && dayOf(running.createdAt) !== dayOf(service.now());
    const spent = !outcome.ok && outcome.refusal.code === 'daily-spent' ? outcome.refusal : null;
    const won = spent && (await todaysWin(service, venue.guildId, caller.id));
    await (spent && won
      ? showBoard(call, won, { notice: refusalWords(spent) })
      : showHunt(call, outcome, isOld));
  });
}

export async function shareHunt(call: Call, table: Table): Promise<void> {
  if (!isHunt(table) || table.seenBy(call.caller.id)?.ending?.winner !== 0)
    return tellCaller(call, HUNT.nothingToShare);
  const post = sharedHunt(table, await bestFor(call, table));
  await call.reply.update({ rows: [] });
  await call.reply.say(post);
}

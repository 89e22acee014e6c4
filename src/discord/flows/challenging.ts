import { accept, decline } from '../../service/challenges.js';
import type { Outcome } from '../../service/service.js';
import type { Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { canAttach, missingToPost } from '../permissions.js';
import { NOTICES } from '../words/notices.js';
import { boardFor, publish, tellCaller } from './answers.js';

const saved = { receipt: () => ({ content: NOTICES.saved }) };

/** Starts a match in the caller's channel with `open`, if the bot could see one through there. */
export async function openHere(call: Call, open: () => Promise<Outcome>): Promise<void> {
  const lacking = missingToPost(call.interaction);
  if (lacking.length > 0) return tellCaller(call, NOTICES.needPermissions(lacking));
  const outcome = await open();
  await publish(call, outcome, saved);
  if (outcome.ok && !canAttach(call.interaction)) await tellCaller(call, NOTICES.noPictures);
}

export async function acceptChallenge(call: Call, table: Table): Promise<void> {
  const outcome = await accept(call.service, call.caller, table);
  await publish(call, outcome, { receipt: (accepted) => boardFor(call, accepted) });
}

export async function declineChallenge(call: Call, table: Table): Promise<void> {
  await publish(call, await decline(call.service, call.caller, table), saved);
}

import { candidates } from '../../service/lookup.js';
import { resign } from '../../service/moves.js';
import { isHunt, seatOf, type Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { customId } from '../custom-id.js';
import { HUNT } from '../words/hunt.js';
import { LABELS } from '../words/labels.js';
import { NOTICES } from '../words/notices.js';
import { ASK } from '../words/private.js';
import { askWhich, boardFor, confirm, refuse, tellCaller } from './answers.js';
import { publish } from './publishing.js';

export async function findResignation(call: Call): Promise<void> {
  const tables = await candidates(call.service, call.caller.id, call.place, 'leave');
  const [first] = tables;
  if (!first) return tellCaller(call, NOTICES.noMatch);
  if (tables.length === 1) return confirmResignation(call, first);
  await askWhich(
    call,
    tables.map((table) => ({ table, id: customId('leave', table.id) })),
  );
}

export function confirmResignation(call: Call, table: Table): Promise<void> {
  const seat = seatOf(table, call.caller.id);
  if (seat === null) return refuse(call, { code: 'not-a-captain' });
  if (table.phase === 'over') return refuse(call, { code: 'match-over' });
  const question = isHunt(table) ? HUNT.giveUp(table) : ASK.resign(table, seat);
  return confirm(call, question, { id: customId('resign', table.id), label: LABELS.resign });
}

export async function resignNow(call: Call, table: Table): Promise<void> {
  const outcome = await resign(call.service, call.caller, table);
  await publish(call, outcome, {
    receipt: (left) => (isHunt(left) ? boardFor(call, left) : { content: ASK.resigned }),
  });
}

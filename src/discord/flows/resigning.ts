import { candidates } from '../../service/lookup.js';
import { resign } from '../../service/moves.js';
import { seatOf, type Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { customId } from '../custom-id.js';
import { buttonRows, Danger } from '../messages/components.js';
import { LABELS } from '../words/labels.js';
import { NOTICES } from '../words/notices.js';
import { ASK } from '../words/private.js';
import { askWhich, publish, refuse, tellCaller } from './answers.js';

export async function findResignation(call: Call): Promise<void> {
  const tables = await candidates(call.service, call.caller.id, call.place, 'any');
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
  return call.reply.whisper({
    content: ASK.resign(table, seat),
    rows: buttonRows(
      { id: customId('resign', table.id), label: LABELS.resign, style: Danger },
      { id: customId('cancel'), label: LABELS.keepPlaying },
    ),
  });
}

export async function resignNow(call: Call, table: Table): Promise<void> {
  const outcome = await resign(call.service, call.caller, table);
  await publish(call, outcome, { receipt: () => ({ content: ASK.resigned }) });
}

import { candidates, isHeldIn, tablesIn } from '../../service/lookup.js';
import type { Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { customId } from '../custom-id.js';
import { visible } from '../visibility.js';
import { NOTICES } from '../words/notices.js';
import { askWhich, refuse, showBoard, tellCaller } from './answers.js';

/** The caller's own match comes first, then one to watch in this channel, then in the server. */
export async function findBoard(call: Call): Promise<void> {
  const { service, caller, place } = call;
  const { guildId, channelId } = place;
  const isHere = (table: Table): boolean => isHeldIn(table, channelId);
  const own = await candidates(service, caller.id, place, 'any');
  const others =
    own.length > 0 || guildId === null ? [] : await visible(call, await tablesIn(service, { guildId }));
  const tables = [own, others.filter(isHere), others].find((each) => each.length > 0) ?? [];

  const [first] = tables;
  if (!first) return tellCaller(call, NOTICES.nothingToWatch);
  if (tables.length === 1) return showBoard(call, first);
  await askWhich(
    call,
    tables.map((table) => ({ table, id: customId('fleet', table.id) })),
  );
}

export function showPanel(call: Call, table: Table): Promise<void> {
  return table.seenBy(call.caller.id) ? showBoard(call, table) : refuse(call, { code: 'not-a-captain' });
}

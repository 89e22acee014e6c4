import { back } from '../../service/backing.js';
import { candidates, isHeldIn, tablesIn, tablesOfCaptain } from '../../service/lookup.js';
import { seatOf, type Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { customId } from '../custom-id.js';
import { matchList } from '../messages/match-list.js';
import { visible } from '../visibility.js';
import { REPORT } from '../words/match.js';
import { NOTICES } from '../words/notices.js';
import { askWhich, refuse, showBoard, tellCaller } from './answers.js';
import { publish, retell } from './publishing.js';

/** The caller's own match comes first, then one to watch in this channel, then in the server. */
export async function findBoard(call: Call): Promise<void> {
  const { service, caller, place } = call;
  const { guildId, channelId } = place;
  const isHere = (table: Table): boolean => isHeldIn(table, channelId);
  const own = await candidates(service, caller.id, place, 'look');
  const others =
    own.length > 0 || guildId === null ? [] : await visible(call, await tablesIn(service, { guildId }));
  const tables = [own, others.filter(isHere), others].find((each) => each.length > 0) ?? [];

  const [first] = tables;
  if (!first) return tellCaller(call, NOTICES.noMatch);
  if (tables.length === 1) return lookAt(call, first);
  await askWhich(
    call,
    tables.map((table) => ({ table, id: customId('fleet', table.id) })),
  );
}

export async function lookAt(call: Call, table: Table): Promise<void> {
  await showBoard(call, table);
  await retell(call, table);
}

export function showPanel(call: Call, table: Table): Promise<void> {
  return table.seenBy(call.caller.id) ? lookAt(call, table) : refuse(call, { code: 'not-a-captain' });
}

export async function listMatches(call: Call): Promise<void> {
  const { service, caller, place } = call;
  const { guildId } = place;
  const all = await tablesOfCaptain(service, caller.id);
  const mine = all.filter((table) => guildId === null || table.guildId === guildId);
  const own = await visible(call, mine, ['open', 'gone', 'unsure']);
  const live = guildId === null ? [] : await tablesIn(service, { guildId });
  const others = await visible(
    call,
    live.filter((table) => seatOf(table, caller.id) === null),
  );
  await call.reply.whisper(matchList(own, others, caller.id));
}

export async function backCaptain(call: Call, table: Table, [side]: readonly string[]): Promise<void> {
  const seat = side === '1' ? 1 : 0;
  const outcome = await back(call.service, call.caller, table, seat);
  await publish(call, outcome, {
    receipt: () => ({ content: REPORT.backed(table, seat) }),
    alwaysReceipt: true,
  });
}

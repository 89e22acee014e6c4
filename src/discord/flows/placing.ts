import { LETTERED_LIMITS } from '../../game/custom-rules.js';
import { type Placement, parsePlacement } from '../../game/notation.js';
import { candidates } from '../../service/lookup.js';
import { type Arrangement, place } from '../../service/moves.js';
import type { AnyRefusal } from '../../service/service.js';
import type { Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { customId, decodeBerths, encodeBerths } from '../custom-id.js';
import { homeOf } from '../delivery.js';
import { FORM_FIELD, vesselForm } from '../messages/panel.js';
import { NOTICES, refusalWords } from '../words/notices.js';
import { PANEL } from '../words/private.js';
import { askWhich, boardFor, refuse, showBoard, tellCaller } from './answers.js';
import { publish } from './publishing.js';

export async function placeTyped(call: Call, text: string, ready: boolean): Promise<void> {
  const tables = await candidates(call.service, call.caller.id, call.place, 'place');
  const [first] = tables;
  if (!first) return tellCaller(call, NOTICES.noMatch);
  const options = tables.flatMap((table) => {
    const parsed = parsePlacement(text, table.rules);
    if (!parsed.ok) return [];
    return [{ table, id: customId('place', table.id, Number(ready), encodePlacement(parsed.value)) }];
  });
  // Text that no match can read gets the same refusal whichever is meant.
  if (tables.length > 1 && options.length > 0) return askWhich(call, options);
  await arrangeTyped(call, first, text, ready);
}

export function placeChosen(
  call: Call,
  table: Table,
  [ready, placement = '']: readonly string[],
): Promise<void> {
  return arrange(call, table, decodePlacement(placement), ready === '1');
}

export async function arrange(
  call: Call,
  table: Table,
  arrangement: Arrangement,
  ready = false,
): Promise<void> {
  const outcome = await place(call.service, call.caller, table, arrangement, ready);
  if (!outcome.ok) return refusePlacement(call, table, outcome.refusal);
  // In the match's own channel, the opening board is about to bring the firing buttons.
  const controls = outcome.value.phase === 'placement' || call.place.channelId !== homeOf(table);
  await publish(call, outcome, { secret: true, receipt: (placed) => boardFor(call, placed, { controls }) });
}

export async function quickStart(call: Call, table: Table): Promise<void> {
  const outcome = await place(call.service, call.caller, table, 'random', true);
  // Once the battle is on, the opening board has its own button to show the fleet.
  const alwaysReceipt = outcome.ok && outcome.value.phase === 'placement';
  await publish(call, outcome, { alwaysReceipt, receipt: (placed) => boardFor(call, placed) });
}

export async function openForm(call: Call, table: Table): Promise<void> {
  const fault = placementFault(call, table);
  if (fault) return refusePlacement(call, table, fault);
  if (!(await call.reply.form(vesselForm(table)))) await tellCaller(call, PANEL.formTooLate);
}

export async function submitForm(call: Call, table: Table): Promise<void> {
  if (!call.interaction.isModalSubmit()) return tellCaller(call, NOTICES.unknown);
  await arrangeTyped(call, table, call.interaction.fields.getTextInputValue(FORM_FIELD), false);
}

function arrangeTyped(call: Call, table: Table, text: string, ready: boolean): Promise<void> {
  const parsed = parsePlacement(text, table.rules);
  if (parsed.ok) return arrange(call, table, parsed.value, ready);
  return refusePlacement(call, table, placementFault(call, table) ?? parsed.refusal);
}

/** Why the caller can place nothing at all. */
function placementFault({ caller }: Call, table: Table): AnyRefusal | null {
  const view = table.seenBy(caller.id);
  if (!view) return { code: 'not-a-captain' };
  if (view.phase === 'over') return { code: 'match-over' };
  if (view.phase === 'challenge') return { code: 'not-accepted' };
  return view.grids[view.viewer].ready ? { code: 'fleet-locked' } : null;
}

/** While there is still placing to do, the reason comes with the panel, so that the next try is one press away. */
function refusePlacement(call: Call, table: Table, refusal: AnyRefusal): Promise<void> {
  if (placementFault(call, table)) return refuse(call, refusal);
  return showBoard(call, table, { notice: `⚠️ ${refusalWords(refusal)}` });
}

function encodePlacement(placement: Placement): string {
  // One vessel more than any fleet has is enough to be refused for the right reason.
  return typeof placement === 'string'
    ? `-${placement}`
    : encodeBerths(placement.slice(0, LETTERED_LIMITS.vessels + 1));
}

function decodePlacement(text: string): Placement {
  if (text === '-random') return 'random';
  return text === '-clear' ? 'clear' : decodeBerths(text);
}

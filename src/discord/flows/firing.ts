import { type Cell, sameCell } from '../../game/cell.js';
import { LETTERED_LIMITS } from '../../game/custom-rules.js';
import { turnFault } from '../../game/firing.js';
import { parseCells } from '../../game/notation.js';
import { volleySize } from '../../game/view.js';
import { candidates } from '../../service/lookup.js';
import { fire } from '../../service/moves.js';
import type { AnyRefusal } from '../../service/service.js';
import { isHunt, type Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { customId, decodeCells, encodeCells } from '../custom-id.js';
import { type Aim, FRESH_AIM } from '../messages/aim.js';
import { reportRows } from '../messages/report.js';
import { HUNT } from '../words/hunt.js';
import { linkTo } from '../words/match.js';
import { NOTICES, refusalWords } from '../words/notices.js';
import { askWhich, boardFor, refuse, showBoard, tellCaller } from './answers.js';
import { publish, retell } from './publishing.js';

export async function fireTyped(call: Call, text: string): Promise<void> {
  const tables = await candidates(call.service, call.caller.id, call.place, 'fire');
  const [first] = tables;
  if (!first) return tellCaller(call, NOTICES.noMatch);
  const options = tables.flatMap((table) => {
    const cells = parseCells(text, table.rules);
    if (!cells.ok) return [];
    const volley = encodeCells(cells.value.slice(0, LETTERED_LIMITS.vessels + 1));
    return [{ table, id: customId('fire', table.id, table.spectate().volleys.length, volley) }];
  });
  if (tables.length > 1 && options.length > 0) return askWhich(call, options);
  const cells = parseCells(text, first.rules);
  if (!cells.ok) return refuse(call, aimFault(call, first) ?? cells.refusal);
  await shoot(call, first, cells.value);
}

export function fireChosen(call: Call, table: Table, [turn, cells]: readonly string[]): Promise<void> {
  return shoot(call, table, decodeCells(cells), Number(turn));
}

export function showColumns(call: Call, table: Table, [turn, picks]: readonly string[]): Promise<void> {
  return aimAt(call, table, Number(turn), { column: null, picks: decodeCells(picks) });
}

export function showColumn(
  call: Call,
  table: Table,
  [turn, picks, column]: readonly string[],
): Promise<void> {
  return aimAt(call, table, Number(turn), { column: Number(column), picks: decodeCells(picks) });
}

/** Adds a cell to the volley, or takes it out again, and fires once the volley is full. */
export function pickCell(call: Call, table: Table, [turn, picked, tapped]: readonly string[]): Promise<void> {
  const [earlier, cells] = [decodeCells(picked), decodeCells(tapped)];
  const others = earlier.filter((each) => !cells.some((cell) => sameCell(cell, each)));
  const picks = others.length < earlier.length ? others : [...earlier, ...cells];
  const fault = aimFault(call, table, Number(turn));
  if (fault) return refusePress(call, table, fault);
  return picks.length < volleySize(table.spectate())
    ? aimAt(call, table, Number(turn), { column: null, picks })
    : shoot(call, table, picks, Number(turn));
}

async function shoot(call: Call, table: Table, cells: readonly Cell[], turn?: number): Promise<void> {
  const outcome = await fire(call.service, call.caller, table, cells, turn);
  if (!outcome.ok && outcome.refusal.code === 'already-fired' && isHunt(table)) {
    return showBoard(call, table, { notice: HUNT.repeated(table.rules, outcome.refusal.earlier) });
  }
  await publish(call, outcome, { receipt: (fired) => boardFor(call, fired) });
}

async function aimAt(call: Call, table: Table, turn: number, aim: Aim): Promise<void> {
  const isPublic = call.reply.pressed?.isPublic;
  // A private board is redrawn by the press itself, so it may be as old as it likes.
  const fault = aimFault(call, table, isPublic ? turn : undefined);
  if (fault) return refusePress(call, table, fault);
  if (isPublic && (await call.reply.update({ rows: reportRows(table, aim) }))) return;
  await showBoard(call, table, {
    aim: turn === table.spectate().volleys.length ? aim : { ...aim, picks: [] },
  });
}

function aimFault({ caller }: Call, table: Table, turn?: number): AnyRefusal | null {
  const view = table.seenBy(caller.id);
  if (!view) return { code: table.phase === 'over' ? 'match-over' : 'not-a-captain' };
  return turnFault(view, view.viewer, turn);
}

async function refusePress(call: Call, table: Table, refusal: AnyRefusal): Promise<void> {
  const { reply } = call;
  const isBehind = table.announced < table.news;
  if (!reply.pressed?.isPublic || (isBehind && refusal.code === 'stale-turn')) {
    await showBoard(call, table, { notice: `⚠️ ${refusalWords(refusal)}` });
    return retell(call, table);
  }
  if (!isBehind) {
    // An edit that failed, or came out of order, can leave a message with the wrong buttons.
    const live = [table.posted?.messageId, table.posted?.spared?.messageId].includes(reply.pressed.id);
    if (!live) await reply.update({ rows: [] });
    else if (refusal.code === 'stale-turn') await reply.update({ rows: reportRows(table, FRESH_AIM) });
  }
  if (refusal.code === 'stale-turn') await tellCaller(call, `${refusalWords(refusal)} ${linkTo(table)}`);
  else await refuse(call, refusal);
  await retell(call, table);
}

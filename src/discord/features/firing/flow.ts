import { cellName, sameCell } from '../../../game/cell.js';
import { LETTERED_LIMITS } from '../../../game/custom-rules.js';
import { type Order, orderFault, turnFault } from '../../../game/firing.js';
import { parseOrder } from '../../../game/notation.js';
import type { Result } from '../../../game/result.js';
import { volleySize } from '../../../game/view.js';
import { type Weapon, weaponNamed } from '../../../game/weapons.js';
import { isHunt, isSpent, type MatchHandle } from '../../../service/handle.js';
import { whyWait } from '../../../service/matches/crew.js';
import { findMatch } from '../../../service/matches/lookup.js';
import { meantMatch } from '../../../service/matches/meant.js';
import { fire } from '../../../service/matches/moves.js';
import type { AnyRefusal } from '../../../service/refusal.js';
import { hasCrew } from '../../../service/seats.js';
import { refuse, tell } from '../../answering/answers.js';
import type { Args, Presses } from '../../answering/buttons.js';
import { announceStalled, answerChange, isOnBoard, originOf } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { showBoard } from '../../answering/show.js';
import { inMeantMatch } from '../../answering/which-match.js';
import { type Aim, lastAim, legalAim } from '../../messages/aim.js';
import { shotResult } from '../../messages/reports.js';
import { customId, decodeCells, encodeCells } from '../../parts/custom-id.js';
import { linkTo } from '../../parts/names.js';
import { refusalWords } from '../../parts/refusals.js';
import { sentences } from '../../parts/text.js';
import { vocabularyOf } from '../../parts/vocabulary.js';

export const presses: Presses = {
  aiming: {
    columns: (context, match, [turn, picks]) =>
      aimAt(context, match, Number(turn), { picks: decodeCells(picks) }),
    column: (context, match, [turn, picks, column, weapon]) =>
      aimAt(context, match, Number(turn), {
        column: Number(column),
        picks: decodeCells(picks),
        // A weapon that was armed for an earlier move has been fired, or given up, since.
        weapon: isSpent(match, context.caller.id, Number(turn)) ? undefined : weaponNamed(weapon),
      }),
    arm: (context, match, [turn, weapon]) =>
      aimAt(context, match, Number(turn), { column: null, weapon: weaponNamed(weapon) }),
    cell: pickCell,
  },
  inMatch: {
    fire(context, match, [turn, cells, weapon]) {
      const order = { cells: decodeCells(cells), weapon: weaponNamed(weapon) };
      return shoot(context, match, order, 'typed', Number(turn));
    },
  },
};

/** `chosen` is the command's `weapon` option. The text may name one too. */
export async function fireTyped(
  context: Context,
  text: string,
  chosen: Weapon | null,
  named: string | null,
): Promise<void> {
  const { service, caller, place, t } = context;
  const read = ({ rules }: MatchHandle): Result<Order, AnyRefusal> =>
    parseOrder(sentences(chosen, text), rules, vocabularyOf(t));
  const fits = (match: MatchHandle): boolean => {
    const order = read(match);
    return order.ok && orderFault(match.seenBy(caller) ?? match.spectate(), order.value) === null;
  };
  const idFor = (match: MatchHandle): string | null => {
    const order = read(match);
    if (!order.ok) return null;
    const { cells, weapon } = order.value;
    const encoded = encodeCells(cells.slice(0, LETTERED_LIMITS.vessels + 1));
    return customId('fire', match.id, match.moveCount, encoded, ...(weapon ? [weapon] : []));
  };
  const meant = await meantMatch(service, caller.id, place, { purpose: 'fire', named, fits });
  await inMeantMatch(context, meant, idFor, (match) => {
    const order = read(match);
    return order.ok
      ? shoot(context, match, order.value, 'typed')
      : refuse(context, aimFault(context, match) ?? order.refusal);
  });
}

/** Adds a cell to the volley, or takes it out again, and fires once the volley is full. */
function pickCell(
  context: Context,
  match: MatchHandle,
  [drawnFor, picked, tapped, weapon]: Args,
): Promise<void> {
  const [turn, earlier, cells] = [Number(drawnFor), decodeCells(picked), decodeCells(tapped)];
  const others = earlier.filter((each) => !cells.some((cell) => sameCell(cell, each)));
  const picks = others.length < earlier.length ? others : [...earlier, ...cells];
  const fault = aimFault(context, match, turn);
  if (fault) return refusePress(context, match, fault);
  return picks.length < volleySize(match.spectate())
    ? aimAt(context, match, turn, { column: cells[0]?.x ?? null, picks })
    : shoot(context, match, { cells: picks, weapon: weaponNamed(weapon) }, 'board', turn);
}

async function shoot(
  context: Context,
  match: MatchHandle,
  order: Order,
  manner: 'board' | 'typed',
  turn?: number,
): Promise<void> {
  const { service, caller, t } = context;
  const fired = await fire(service, caller, match, order, turn);
  if (!fired.ok && fired.refusal.code === 'already-fired' && isHunt(match)) {
    const { earlier } = fired.refusal;
    const reminder = t('hunt.repeated', {
      cell: cellName(earlier.cell),
      result: shotResult(t, match.rules, earlier),
    });
    return showBoard(context, match, { notice: sentences(refusalWords(t, fired.refusal), reminder) });
  }
  if (!fired.ok && (hasCrew(match) || match.alone)) {
    // A crewmate's move may have come first, and a lone captain may have no board left, so both get a fresh one.
    const latest = (await findMatch(service, match.id)) ?? match;
    const isWaiting = whyWait(service, latest, caller.id)?.code === fired.refusal.code;
    return showBoard(context, latest, {
      notice: isWaiting ? t('raid.notFired') : refusalWords(t, fired.refusal),
    });
  }
  await answerChange(context, fired, manner, (after) =>
    showBoard(context, after, { aim: manner === 'board' ? aimAfterTap(context, after) : undefined }),
  );
  if (!fired.ok) await announceStalled(context, match);
}

/** After a tap on a private board, the same column stays open, unless a crewmate's move has changed it. */
function aimAfterTap(context: Context, match: MatchHandle): Aim | undefined {
  const { caller } = context;
  const view = match.seenBy(caller);
  const isOwnAim = match.gunners.length === 0 || match.gunners.at(-1)?.captainId === caller.id;
  return view && isOwnAim && !isOnBoard(context, match) ? lastAim(view, view.viewer) : undefined;
}

async function aimAt(
  context: Context,
  match: MatchHandle,
  turn: number,
  wanted: Partial<Aim>,
): Promise<void> {
  const onBoard = isOnBoard(context, match);
  const view = match.seenBy(context.caller);
  // A stale private board may still aim, because the press itself redraws it.
  const fault = onBoard || view?.phase !== 'battle' ? aimFault(context, match, turn) : null;
  if (fault || !view) return refusePress(context, match, fault ?? { code: 'not-a-captain' });
  const picks = isSpent(match, context.caller.id, turn) ? [] : (wanted.picks ?? []);
  const aim = { ...lastAim(view, view.viewer), ...wanted, picks };
  if (onBoard) return context.announcer.redraw(match, originOf(context, match, 'board'), legalAim(view, aim));
  await showBoard(context, match, { aim });
}

function aimFault({ caller }: Context, match: MatchHandle, turn?: number): AnyRefusal | null {
  const view = match.seenBy(caller);
  if (!view) return { code: match.phase === 'over' ? 'match-over' : 'not-a-captain' };
  const isStale = turn !== undefined && isSpent(match, caller.id, turn);
  return (
    turnFault(view, view.viewer) ?? (isStale ? { code: hasCrew(match) ? 'board-spent' : 'stale-turn' } : null)
  );
}

async function refusePress(context: Context, match: MatchHandle, refusal: AnyRefusal): Promise<void> {
  const { t } = context;
  const isBehind = match.announced < match.news && match.posted?.to !== match.moveCount;
  if (!isOnBoard(context, match) || (isBehind && refusal.code === 'stale-turn')) {
    await showBoard(context, match, { notice: refusalWords(t, refusal), aim: aimAfterTap(context, match) });
    return void (await announceStalled(context, match));
  }
  await (refusal.code === 'stale-turn'
    ? tell(context, sentences(refusalWords(t, refusal), linkTo(match)))
    : refuse(context, refusal));
}

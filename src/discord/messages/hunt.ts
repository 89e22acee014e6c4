import { cellName } from '../../game/cell.js';
import { missesBy, type Shot } from '../../game/match.js';
import { isPreset } from '../../game/rules.js';
import type { Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { Words } from '../../locales/words.js';
import { outcomeOf } from '../../render/latest.js';
import type { Hunter, Ranked } from '../../service/competition/leaderboard.js';
import { isRankedSolo } from '../../service/competition/results.js';
import { type PublicMatch, sharesFleet } from '../../service/handle.js';
import { button, buttonRows, Primary, Success } from '../parts/components.js';
import { customId } from '../parts/custom-id.js';
import { huntName, nameOf } from '../parts/names.js';
import { dotted, type Line, lines, relative, sentences, small } from '../parts/text.js';
import { type PublicPost, publicly, type Row } from '../transport/post.js';
import { type Aim, aimRows, howToAim } from './aim.js';
import { fleetLine, touchingRule } from './card.js';
import { againstPar } from './ranks.js';
import { shotResult, weaponResult } from './reports.js';

/** What a finished hunt came to in its server. */
export interface HuntRank {
  /** The hunter's entry on the leaderboard that the hunt counts toward, and how many that has. */
  readonly best?: (Ranked<Hunter> & { readonly count: number }) | null;
  /** After a daily hunt, when the next one opens. */
  readonly next?: Date | 'open';
}

type Outcome = Shot['outcome'];

const SQUARES = { miss: '🟦', hit: '🟥', sunk: '💥' };
/** With more shots than this, a shared result omits its squares, which would fill a phone's screen. */
const MAX_SQUARES = 100;

function huntTitle(t: Words, hunt: PublicMatch, namesFleet: boolean): string {
  return dotted(`🎯 **${huntName(t, hunt)}**`, namesFleet && fleetLine(t, hunt.rules));
}

/** A won hunt's score, as the arguments of a message. */
function scoreOf(moves: readonly Outcome[]): { shots: number; misses: number } {
  return { shots: moves.length, misses: moves.filter((outcome) => outcome === 'miss').length };
}

function parLine(t: Words, { settings: { par } }: PublicMatch, { misses }: { misses: number }): Line {
  return par !== undefined && t('hunt.againstPar', { score: againstPar(t, misses - par) });
}

function rankLine(t: Words, { settings, rules, kind }: PublicMatch, { best }: HuntRank): Line {
  if (kind === 'daily') return best && t('hunt.dailyRank', best);
  if (!isRankedSolo(rules, settings)) return small(t(rules.weapons ? 'hunt.practice' : 'hunt.unranked'));
  return best && t('hunt.soloRank', { rank: best.rank, shots: best.shots });
}

function goalLine(t: Words, { rules, settings: { par } }: PublicMatch): string {
  const goal = rules.weapons ? sentences(t('hunt.fewestMisses'), t('rules.weapons')) : t('hunt.goal');
  return lines(sentences(goal, touchingRule(t, rules)), small(par !== undefined && t('hunt.par', { par })));
}

function lastMoveLine(t: Words, { rules, volleys }: View): Line {
  const [last, number] = [volleys.at(-1), volleys.length];
  const shot = last?.shots[0];
  if (!last || !shot) return null;
  const cell = cellName(last.aim ?? shot.cell);
  if (!rules.weapons) return t('hunt.shot', { number, cell, result: shotResult(t, rules, shot) });
  if (!last.weapon) return t('hunt.move', { number, cell, result: shotResult(t, rules, shot) });
  const weapon = t(`weapon.${last.weapon}`);
  return t('hunt.weapon', { number, weapon, cell, result: weaponResult(t, rules, last) });
}

function endingLines(t: Words, hunt: PublicMatch, { ending, volleys }: View, rank: HuntRank): Line {
  if (!ending) return null;
  const { next } = rank;
  const opens = next && (next === 'open' ? t('hunt.nextIsOpen') : t('hunt.next', { when: relative(next) }));
  if (ending.winner !== 0)
    return lines(t(sharesFleet(hunt.settings) ? 'hunt.overHidden' : 'hunt.over'), opens);
  const score = scoreOf(volleys.map(outcomeOf));
  const won = t(hunt.rules.weapons ? 'hunt.wonWithMisses' : 'hunt.won', score);
  return lines(sentences(won, parLine(t, hunt, score)), rankLine(t, hunt, rank), opens);
}

export function huntText(
  t: Words,
  hunt: PublicMatch,
  view: View<Seat>,
  rank: HuntRank,
  aim: Aim,
): { text: string; beside: string } {
  const { rules, volleys } = view;
  // The picture shows the count of misses, so only the text that goes beside a board in words needs it.
  const misses = rules.weapons && !view.ending && t('ranks.misses', { misses: missesBy(volleys, 0) });
  const title = huntTitle(t, hunt, true);
  const goal = volleys.length === 0 && !view.ending && goalLine(t, hunt);
  const status = endingLines(t, hunt, view, rank) ?? small(howToAim(t, view, aim));
  return {
    text: lines(title, goal, lastMoveLine(t, view), status),
    beside: lines(dotted(title, misses), goal, status),
  };
}

export function huntRows(
  t: Words,
  { id, outcome }: PublicMatch,
  view: View<Seat>,
  { next }: HuntRank,
  aim: Aim,
): Row[] {
  if (!view.ending)
    return aimRows(t, id, view, 0, aim, [button(t, 'giveUp', [], { id: customId('leave', id) })]);
  const isWon = view.ending.winner === 0;
  // A double tap on the daily hunt's Play lands on the first button, which must not post anything.
  return buttonRows(
    isWon && view.rules.weapons === true && button(t, 'review', [id]),
    isWon && !outcome.shared && button(t, 'share', [id], { style: Success }),
    next === 'open' && button(t, 'daily', [], { style: Primary }),
  );
}

/** A hunt's result for the chat. It names no cell, so others can still hunt the same fleet. */
export function sharedHunt(
  t: Words,
  hunt: PublicMatch,
  moves: readonly Outcome[],
  rank: HuntRank,
): PublicPost {
  const { rules, kind, venue } = hunt;
  const score = { name: nameOf(t, hunt, 0), ...scoreOf(moves) };
  const perRow = rules.weapons ? MAX_SQUARES : 10;
  const squares = moves.map((outcome, index) => SQUARES[outcome] + ((index + 1) % perRow === 0 ? '\n' : ''));
  const command = rules.weapons ? `/solo mode:${rules.mode}` : '/solo';
  return publicly({
    content: lines(
      huntTitle(t, hunt, kind !== 'daily'),
      !isPreset(rules) && touchingRule(t, rules),
      sentences(t(rules.weapons ? 'hunt.sharedMisses' : 'hunt.shared', score), parLine(t, hunt, score)),
      squares.length <= MAX_SQUARES && squares.join('').trimEnd(),
      rankLine(t, hunt, rank),
      kind === 'solo' && venue.kind === 'server' && small(t('hunt.invite', { command })),
    ),
    rows: buttonRows(kind === 'daily' && button(t, 'daily', [], { style: Primary })),
  });
}

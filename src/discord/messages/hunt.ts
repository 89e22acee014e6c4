import { cellName } from '../../game/cell.js';
import { isPreset } from '../../game/rules.js';
import type { Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { Words } from '../../locales/words.js';
import type { Hunter, Ranked } from '../../service/competition/leaderboard.js';
import type { PublicMatch } from '../../service/handle.js';
import { button, buttonRows, Success } from '../parts/components.js';
import { customId } from '../parts/custom-id.js';
import { huntName, nameOf } from '../parts/names.js';
import { dotted, type Line, lines, sentences, small } from '../parts/text.js';
import { type PublicPost, publicly, type Row } from '../transport/post.js';
import { type Aim, aimRows, howToAim } from './aim.js';
import { fleetLine, touchingRule } from './card.js';
import { shotResult } from './reports.js';

/** The hunter's entry on the leaderboard that a hunt counts toward. */
export type Standing = Ranked<Hunter> | null;

const SQUARES = { miss: '🟦', hit: '🟥', sunk: '💥' };
/** With more shots than this, a shared result omits its squares, which would fill a phone's screen. */
const MAX_SQUARES = 100;

function titleOf(t: Words, hunt: PublicMatch): string {
  return dotted(`🎯 **${huntName(t, hunt)}**`, fleetLine(t, hunt.rules));
}

function standingLine(t: Words, { settings, rules, kind }: PublicMatch, best: Standing): Line {
  if (settings.seeded || !isPreset(rules)) return small(t('hunt.unranked'));
  return best && t(kind === 'daily' ? 'hunt.dailyRank' : 'hunt.soloRank', best);
}

export function huntText(
  t: Words,
  hunt: PublicMatch,
  view: View<Seat>,
  best: Standing,
  aim: Aim,
): { text: string; beside: string } {
  const { rules, ending, grids } = view;
  const { shots } = grids[1];
  const last = shots.at(-1);
  const won = ending?.winner === 0;
  const outcome =
    ending &&
    (won ? lines(t('hunt.won', { shots: shots.length }), standingLine(t, hunt, best)) : t('hunt.over'));
  const goal = !last && sentences(t('hunt.goal'), touchingRule(t, rules));
  const shot =
    last &&
    t('hunt.shot', { number: shots.length, cell: cellName(last.cell), result: shotResult(t, rules, last) });
  return {
    text: lines(titleOf(t, hunt), goal, shot, outcome ?? howToAim(t, view, aim)),
    beside: lines(titleOf(t, hunt), goal, outcome ?? howToAim(t, view, aim)),
  };
}

export function huntRows(t: Words, { id, outcome }: PublicMatch, view: View<Seat>, aim: Aim): Row[] {
  if (view.ending)
    return buttonRows(
      view.ending.winner === 0 && !outcome.shared && button(t, 'share', [id], { style: Success }),
    );
  return aimRows(t, id, view, 0, aim, [button(t, 'giveUp', [], { id: customId('leave', id) })]);
}

/** A hunt's result for the chat. It shows no position, so others can still play the same seed. */
export function sharedHunt(t: Words, hunt: PublicMatch, best: Standing): PublicPost {
  const { shots } = hunt.spectate().grids[1];
  const squares = shots.map(({ outcome }, index) => SQUARES[outcome] + (index % 10 === 9 ? '\n' : ''));
  return publicly({
    content: lines(
      titleOf(t, hunt),
      !isPreset(hunt.rules) && touchingRule(t, hunt.rules),
      t('hunt.shared', { name: nameOf(t, hunt, 0), shots: shots.length }),
      squares.length <= MAX_SQUARES && squares.join('').trimEnd(),
      standingLine(t, hunt, best),
      hunt.venue.kind === 'server' && small(t('hunt.invite', { command: `/${hunt.kind}` })),
    ),
  });
}

import { cellName } from '../../game/cell.js';
import type { Shot } from '../../game/match.js';
import { isPreset, type Rules } from '../../game/rules.js';
import type { View } from '../../game/view.js';
import type { Hunter, Ranked } from '../../service/leaderboard.js';
import type { Table } from '../../service/table.js';
import { dayOf } from '../../service/timing.js';
import { counted, shotResult } from '../../words/game.js';
import { who } from './captains.js';
import { howToAim, small } from './match.js';
import { touchingRule } from './rules.js';

const SQUARES = { miss: '🟦', hit: '🟥', sunk: '💥' };
/** Past this, a shared result would fill a phone's screen. */
const MAX_SQUARES = 100;

function name({ kind, createdAt }: Table): string {
  return kind === 'daily' ? `Daily hunt ${dayOf(createdAt)}` : 'Solo hunt';
}

function standing(table: Table, best: Ranked<Hunter> | null): string | null {
  if (table.terms.seeded || !isPreset(table.rules)) return small('Seeded and custom hunts are not ranked.');
  if (!best) return null;
  if (table.kind === 'daily')
    return `Rank **#${best.rank}** of the day · 🔥 streak: ${counted(best.streak, 'day')}`;
  return `Best: ${counted(best.shots, 'shot')}, rank **#${best.rank}** in this server.`;
}

export const HUNT = {
  title: (table: Table): string => {
    const { size, fleet } = table.rules;
    return `🎯 **${name(table)}** · ${size}×${size} · vessels ${fleet.join(', ')}`;
  },
  goal: (rules: Rules): string => `Sink the hidden fleet in as few shots as you can. ${touchingRule(rules)}`,
  shot: (rules: Rules, shot: Shot, number: number): string =>
    `Shot ${number}, **${cellName(shot.cell)}**: ${shotResult(rules, shot)}`,
  repeated: (rules: Rules, shot: Shot): string =>
    `You already fired there. Choose another cell. **${cellName(shot.cell)}** was: ${shotResult(rules, shot)} That cost nothing.`,
  status: (view: View): string => {
    if (!view.ending) return howToAim(view);
    if (view.ending.winner === 0)
      return `🏆 You sank the fleet in **${counted(view.volleys.length, 'shot')}**!`;
    return '🏳️ The hunt is over. Here is where the fleet lay.';
  },
  standing,
  shared: (table: Table, view: View): string =>
    `🎯 **${name(table)}**: ${who(table, 0)} sank the fleet in **${counted(view.volleys.length, 'shot')}**.`,
  squares: ({ grids }: View): string | null => {
    const squares = grids[1].shots.map(
      ({ outcome }, index) => SQUARES[outcome] + (index % 10 === 9 ? '\n' : ''),
    );
    return squares.length > MAX_SQUARES ? null : squares.join('').trimEnd();
  },
  invite: ({ kind }: Table): string => small(`Try it yourself: /${kind}`),
  nothingToShare: 'Only a hunt that you have won can be shared.',
  giveUp: (table: Table): string =>
    `Give up the ${name(table)} and see the fleet?${table.kind === 'daily' ? ' That day has no second try.' : ''}`,
};

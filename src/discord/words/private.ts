import { columnName } from '../../game/cell.js';
import type { Rules } from '../../game/rules.js';
import { other, type Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import { isLongEnough, RATED_SHOTS } from '../../service/fair-play.js';
import type { Table } from '../../service/table.js';
import { VESSEL_EXAMPLES, vesselTitle } from '../../words/game.js';
import { FLAGS, flagged, who } from './captains.js';
import { LABELS } from './labels.js';
import { howToAim, linkTo, timeLeft } from './match.js';

export const PANEL = {
  title: (table: Table, seat: Seat): string =>
    `${FLAGS[seat]} **Your fleet** against ${who(table, other(seat))}.`,
  half: (from: number, to: number): string => `Your half is columns ${columnName(from)}-${columnName(to)}.`,
  left: (rules: Rules, slots: readonly number[]): string =>
    `Left to place: ${slots.map((slot) => vesselTitle(rules, { slot, length: rules.fleet[slot] ?? 0 })).join(', ')}.`,
  howTo: ({ shape }: Rules): string =>
    `Press **${LABELS.shuffle}** to place them at random, or **${LABELS.type}**, like \`${VESSEL_EXAMPLES[shape]}\`.`,
  noRoom: `⚠️ The vessels left no longer fit. Press **${LABELS.undo}** or **${LABELS.clear}** to make room.`,
  complete: `All placed. Press **${LABELS.ready}** to lock it in, or **${LABELS.shuffle}** for a new layout.`,
  locked: (table: Table, seat: Seat): string =>
    `✅ Ready and locked. Waiting for ${who(table, other(seat))}.`,
  formTitle: 'Place a vessel',
  formLabel: 'One vessel, or several',
  formHelp: ({ shape }: Rules): string =>
    shape === 'line' ? 'First cell, length, then H (across) or V (down).' : 'Top-left cell, then size.',
  formTooLate: 'That took too long to open. Press the button again.',
};

export const BOARD = {
  title: (table: Table, seat: Seat): string =>
    `${FLAGS[seat]} **You** vs ${flagged(table, other(seat))} · ${linkTo(table)}`,
  turn: (table: Table, view: View<Seat>): string => {
    if (view.turn !== view.viewer) return `Waiting for ${who(table, view.turn)} to fire.`;
    return `**Your turn.** ${howToAim(view)}${table.deadline ? ` ${timeLeft(table.deadline)}` : ''}`;
  },
};

export const ASK = {
  which: 'Which match do you mean?',
  option: (number: number, opponent: string): string => `${number}. vs ${opponent}`,
  watchOption: (number: number, first: string, second: string): string => `${number}. ${first} vs ${second}`,
  huntOption: (number: number, kind: string): string => `${number}. Your ${kind} hunt`,
  leaveOption: (number: number): string => `Leave ${number}`,
  someone: 'a captain',
  anyone: 'anyone',
  resign: (table: Table, seat: Seat): string => {
    if (table.phase === 'challenge') return `Call off the challenge in ${linkTo(table)}?`;
    const when = isLongEnough(table.spectate()) ? '' : ` once either of you has fired ${RATED_SHOTS} shots`;
    const stakes = table.terms.unrated ? 'It is not rated.' : `It counts as a loss${when}.`;
    return `Resign your match against ${who(table, other(seat))} in ${linkTo(table)}? ${stakes}`;
  },
  resigned: 'You have left the match.',
  cancelled: 'Nothing was changed.',
};

import { other, SEATS } from '../../game/seat.js';
import type { Table } from '../../service/table.js';
import { customId } from '../custom-id.js';
import type { Post } from '../transport/post.js';
import { LABELS } from '../words/labels.js';
import { CARD, REPORT } from '../words/match.js';
import { termsInFull } from '../words/rules.js';
import { buttonRows, Danger, lines, Primary, Success } from './components.js';

/** The public message of a match until its battle begins. */
export function card(table: Table, deadline: Date | null): Post {
  const { id, terms, captains, kind } = table;
  const about = [
    ...termsInFull(table).map((line) => `> ${line}`),
    terms.series && REPORT.series(table, terms.series),
  ];

  if (table.phase === 'challenge') {
    return {
      content: lines(CARD.challenge(table), ...about, deadline && CARD.lapses(deadline)),
      rows: buttonRows(
        { id: customId('accept', id), label: LABELS.accept, style: Success },
        { id: customId('decline', id), label: LABELS.decline, style: Danger },
      ),
      ping: [captains[other(terms.host)]].filter((captain) => captain !== null),
    };
  }
  const { grids } = table.spectate();
  const readiness = SEATS.map((seat) => CARD.readiness(table, seat, grids[seat].ready));
  return {
    content: lines(CARD.placing, ...about, ...readiness, deadline && CARD.placeBy(deadline)),
    rows: buttonRows(
      { id: customId('panel', id), label: LABELS.panel, style: Primary },
      { id: customId('quick', id), label: LABELS.quick, style: Success },
    ),
    ping: kind === 'duel' ? [captains[terms.host]].filter((captain) => captain !== null) : [],
  };
}

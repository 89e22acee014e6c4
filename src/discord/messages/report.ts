import type { Ending } from '../../game/match.js';
import { SEATS } from '../../game/seat.js';
import { drawPublic } from '../../render/index.js';
import type { Table } from '../../service/table.js';
import { customId } from '../custom-id.js';
import type { Post, Row } from '../transport/post.js';
import { LABELS } from '../words/labels.js';
import { endingLine, REPORT, small } from '../words/match.js';
import { unrated } from '../words/rules.js';
import { type Aim, aimRows, FRESH_AIM } from './aim.js';
import { card } from './card.js';
import { lines } from './components.js';
import { fitsIn, logFile, shortened, volleyLines } from './log.js';
import { pictured } from './pictured.js';

/** What a live message says beyond the match's state. */
export interface News {
  /** The first volley to report. */
  readonly from: number;
  readonly deadline: Date | null;
  readonly pictures: boolean;
}

/** Leaves the rest of a message to say whose turn it is, or how the match ended. */
const LOG_ROOM = 1100;

/** The message that a match's channel should see now. All of it comes from the spectators' view. */
export async function liveMessage(table: Table, { from, deadline, pictures }: News): Promise<Post> {
  const view = table.spectate();
  const { ending, volleys, grids, turn } = view;
  if (!grids.every(({ ready }) => ready)) {
    return ending
      ? { content: endingLine(table, view, ending), ping: peopleIn(table) }
      : card(table, deadline);
  }

  const log = volleyLines(table, from);
  const opening = volleys.length === 0 && !ending && !table.terms.reminded && REPORT.opening(table);
  const status = ending ? result(table, ending) : lines(REPORT.turn(table, view, deadline));
  const firesAgain = volleys.at(-1)?.seat === turn && !table.terms.reminded;
  const next = peopleIn(table).filter((id) => id === table.captains[turn] && !firesAgain);
  return pictured(
    view,
    pictures ? () => drawPublic(view) : null,
    (room) => lines(opening, ...shortened(log, Math.min(LOG_ROOM, room - status.length - 1)), status),
    {
      rows: ending ? [] : reportRows(table, FRESH_AIM),
      ping: ending ? peopleIn(table) : next,
      files: fitsIn(log, LOG_ROOM) ? [] : [logFile(table)],
    },
  );
}

export function reportRows(table: Table, aim: Aim): Row[] {
  const view = table.spectate();
  return aimRows(table.id, view, view.turn, aim, [{ id: customId('fleet', table.id), label: LABELS.fleet }]);
}

function result(table: Table, ending: Ending): string {
  const { ratings, unrated: reason } = table.terms;
  return lines(
    endingLine(table, table.spectate(), ending),
    ...SEATS.map((seat) => ratings && REPORT.ratingChange(table, seat, ratings[seat])),
    ratings && REPORT.rated(ratings.some(({ provisional }) => provisional)),
    ending.winner !== null && reason && small(unrated(reason)),
  );
}

/** Against the computer, the only person is the one who has just moved, and needs no ping. */
function peopleIn({ kind, captains }: Table): string[] {
  return kind === 'duel' ? captains.filter((id): id is string => id !== null && /^\d+$/.test(id)) : [];
}

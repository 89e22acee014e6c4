import type { Ending } from '../../game/match.js';
import { SEATS } from '../../game/seat.js';
import { drawPublic } from '../../render/index.js';
import { isBackingOpen } from '../../service/backing.js';
import { seriesAfter } from '../../service/rematch.js';
import type { Table } from '../../service/table.js';
import { customId } from '../custom-id.js';
import { MAX_CONTENT, type Post, type Row } from '../transport/post.js';
import { LABELS } from '../words/labels.js';
import { endingLine, REPORT, small } from '../words/match.js';
import { unrated } from '../words/rules.js';
import { type Aim, aimRows, FRESH_AIM } from './aim.js';
import { card } from './card.js';
import { buttonRows, lines, Primary } from './components.js';
import { fitsIn, logFile, shortened, volleyLines } from './log.js';
import { CAPTION, pictured } from './pictured.js';

/** What a live message says beyond the match's state. */
export interface News {
  /** The first volley to report. */
  readonly from: number;
  readonly deadline: Date | null;
  readonly pictures: boolean;
  /** Some of the winner's backers. */
  readonly calledIt: readonly string[];
}

/** Leaves the rest of a message to say whose turn it is, or how the match ended. */
const LOG_ROOM = 1100;

/** The message that a match's channel should see now. All of it comes from the spectators' view. */
export async function liveMessage(table: Table, { from, deadline, pictures, calledIt }: News): Promise<Post> {
  const view = table.spectate();
  const { ending, volleys, grids, turn } = view;
  const { reminded, backers } = table.terms;
  if (!grids.every(({ ready }) => ready)) {
    return ending
      ? { content: result(table, ending, calledIt), ping: peopleIn(table) }
      : card(table, deadline);
  }

  const log = volleyLines(table, from);
  const opening = volleys.length === 0 && !ending && !reminded && REPORT.opening(table);
  const status = ending
    ? result(table, ending, calledIt)
    : lines(REPORT.turn(table, view, deadline), backers.some(Boolean) && REPORT.tally(backers));
  const firesAgain = volleys.at(-1)?.seat === turn && !reminded;
  const next = peopleIn(table).filter((id) => id === table.captains[turn] && !firesAgain);
  return pictured(
    view,
    pictures ? () => drawPublic(view, CAPTION) : null,
    (room) => {
      // Only a message without pictures has less than the whole room, and it has no log file either.
      const tail = lines(room < MAX_CONTENT && !fitsIn(log, LOG_ROOM) && REPORT.logLost, status);
      return lines(opening, ...shortened(log, Math.min(LOG_ROOM, room - tail.length - 1)), tail);
    },
    {
      rows: ending ? afterwards(table) : reportRows(table, FRESH_AIM),
      ping: ending ? peopleIn(table) : next,
      files: fitsIn(log, LOG_ROOM) ? [] : [logFile(table)],
    },
  );
}

export function reportRows(table: Table, aim: Aim): Row[] {
  const { id } = table;
  const view = table.spectate();
  const backing = SEATS.map((seat) => ({ id: customId('back', id, seat), label: LABELS.backing[seat] }));
  const invitesBacking = table.kind === 'duel' && aim.column === null && isBackingOpen(view);
  const extras = [{ id: customId('fleet', id), label: LABELS.fleet }, ...(invitesBacking ? backing : [])];
  return aimRows(id, view, view.turn, aim, extras);
}

function afterwards(table: Table): Row[] {
  const { id } = table;
  const looksBack = [
    { id: customId('replay', id), label: LABELS.replay },
    { id: customId('review', id), label: LABELS.review },
  ];
  const fought = table.spectate().volleys.length > 0;
  return buttonRows(
    { id: customId('rematch', id), label: LABELS.rematch, style: Primary },
    ...(fought ? looksBack : []),
  );
}

function result(table: Table, ending: Ending, calledIt: readonly string[]): string {
  const { ratings, unrated: reason, series, backers } = table.terms;
  const { winner } = ending;
  return lines(
    endingLine(table, table.spectate(), ending),
    series && REPORT.series(table, seriesAfter(table)),
    winner !== null && backers.some(Boolean) && REPORT.calledIt(calledIt, backers[winner]),
    ratings && REPORT.rated(table, ratings),
    winner !== null && reason && small(unrated(reason)),
  );
}

/** Against the computer, the only person is the one who has just moved, and needs no ping. */
function peopleIn({ kind, captains }: Table): string[] {
  return kind === 'duel' ? captains.filter((id): id is string => id !== null && /^\d+$/.test(id)) : [];
}

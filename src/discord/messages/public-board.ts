import { SEATS, type Seat } from '../../game/seat.js';
import { type View, volleySize } from '../../game/view.js';
import { type Words, wordsIn } from '../../locales/words.js';
import { drawPublic } from '../../render/index.js';
import { turnStart } from '../../render/latest.js';
import type { PublicMatch } from '../../service/handle.js';
import { hasCrew } from '../../service/seats.js';
import { isBackingOpen } from '../../service/spectators/backing.js';
import { button, type Choice } from '../parts/components.js';
import { customId } from '../parts/custom-id.js';
import { clockLine } from '../parts/match-lines.js';
import { captionOf, flagged, idsOf, nameOf, numberOf, plainName, titleOf } from '../parts/names.js';
import { drawing, pictured } from '../parts/pictured.js';
import { clip, dotted, lines, sentences, small } from '../parts/text.js';
import { type PublicPost, publicly, type Row } from '../transport/post.js';
import { type Aim, aimRows, howToAim, lastAim } from './aim.js';
import { card, termsOf } from './card.js';
import { crewCall, crewRows } from './raid.js';
import { boardInWords, followUpLine, inBrief, inFull, logFile, reportLines } from './reports.js';
import { afterDecision, afterwards, resultLines } from './result.js';

/** What a public board needs to know besides the match's state. */
export interface News {
  /** The first volley to report. */
  readonly from: number;
  readonly pictures: boolean;
  /** Some of the winner's backers. */
  readonly calledIt: readonly string[];
  readonly pinged: readonly Seat[];
  readonly aim?: Aim | undefined;
  readonly now: Date;
}

/** How many characters the shot reports may take. The rest says whose turn it is, or how the match ended. */
const LOG_ROOM = 1100;
const LOG_ROOM_IN_WORDS = 400;
/** A board that is edited in place keeps this many reports in view. */
const RECENT = 3;
const MAX_BACKED_NAME = 20;

/** The message that a match's channel should see now. All of it comes from the spectators' view. */
export function publicBoard(match: PublicMatch, news: News): PublicPost {
  const { pictures, calledIt, pinged } = news;
  const t = wordsIn(match.settings.language);
  const view = match.spectate();
  const { ending, volleys, grids } = view;
  const ping = idsOf(match, pinged);
  const result = ending && resultLines(t, match, ending, pinged, calledIt);
  // The captain already has the final board, and Replay shows it to everyone else.
  if (match.alone) return publicly({ content: lines(titleOf(t, match), result), rows: afterwards(t, match) });
  if (!grids.every(({ ready }) => ready)) {
    if (!result) return publicly({ ...card(t, match, match.deadline, pinged), ping });
    return publicly({
      content: dotted(`**${numberOf(match)}**`, result),
      rows: afterDecision(t, match, ending),
      ping,
    });
  }

  const isEdited = match.settings.reports === 'single';
  const from = isEdited ? Math.min(news.from, Math.max(0, volleys.length - RECENT)) : news.from;
  const whole = inFull(t, match, from, LOG_ROOM) ?? inFull(t, match, news.from, LOG_ROOM);
  const title = lines(titleOf(t, match), volleys.length === 0 && !ending && t('board.begins'));
  const inWords = (): string => {
    // No picture sums up the turn here, so a board that is edited in place reports whole turns.
    const start = (nth: number): number => (isEdited ? turnStart(view, nth) : nth);
    const reports =
      inFull(t, match, start(from), LOG_ROOM_IN_WORDS) ??
      reportLines(t, match, start(Math.min(news.from, volleys.length - 1)), LOG_ROOM_IN_WORDS);
    const status = !ending && turnLines(t, match, view, news, true);
    return lines(
      title,
      boardInWords(t, match, view).fleets,
      followUpLine(t, match, view),
      status,
      ...reports,
      result,
    );
  };
  const reports = whole ?? inBrief(t, match, news.from, LOG_ROOM);
  const content = lines(title, ...reports, result ?? turnLines(t, match, view, news, false));
  const picture = pictures && drawing('board.png', drawPublic, view, captionOf(t, match));
  const files =
    picture && !whole
      ? { key: `${picture.key} log`, draw: async () => [...(await picture.draw()), logFile(t, match)] }
      : picture;
  const board = pictured(files, content, inWords);
  return publicly({ ...board, rows: ending ? afterwards(t, match) : publicRows(t, match, news.aim), ping });
}

function turnLines(
  t: Words,
  match: PublicMatch,
  view: View,
  { pinged, aim, now }: News,
  inWords: boolean,
): string {
  const { turn, volleys, rules } = view;
  const { backers, clock } = match;
  // A raid had no card to state its rules.
  if (hasCrew(match)) return lines(volleys.length === 0 && termsOf(t, match), crewCall(t, match, now));
  const name = flagged(t, match, turn, pinged);
  const call = clock.reminded ? 'board.hurry' : volleys.at(-1)?.seat === turn ? 'board.again' : 'board.turn';
  const notes = sentences(
    !rules.weapons && (inWords || volleys.length < 2 || volleySize(view) > 1) && howToAim(t, view),
    clockLine(t, match),
  );
  const tally = SEATS.map((seat) => `${nameOf(t, match, seat)} ${backers[seat]}`);
  return lines(
    t(call, { name }),
    small(notes),
    backers.some(Boolean) && small(t('board.backers', { tally: t.list(tally) })),
    rules.weapons && small(howToAim(t, view, aim)),
  );
}

/** The buttons of the public board, for whoever fires next. */
function publicRows(t: Words, match: PublicMatch, aim?: Aim): Row[] {
  if (hasCrew(match)) return crewRows(t, match);
  const { id, kind } = match;
  const view = match.spectate();
  // The backing buttons stay until the turn passes, so that no row shifts under a captain who fires again.
  // Where weapons fill the row, they are under More instead.
  const earlier = view.volleys.slice(0, view.volleys.findLastIndex(({ seat }) => seat !== view.turn) + 1);
  const invitesBacking =
    kind === 'duel' &&
    !view.rules.weapons &&
    isBackingOpen({ ...view, volleys: earlier }) &&
    !aim?.picks.length;
  const backing = invitesBacking ? backingButtons(t, match) : [];
  const extras = [button(t, 'fleet', [id]), button(t, 'more', [id]), ...backing];
  return aimRows(t, id, view, view.turn, aim ?? lastAim(view, view.turn), extras);
}

export function backingButtons(t: Words, match: PublicMatch): Choice[] {
  return SEATS.map((seat) => ({
    id: customId('back', match.id, seat),
    label: t('board.willWin', { name: clip(plainName(t, match, seat), MAX_BACKED_NAME) }),
    disabled: !isBackingOpen(match.spectate()),
  }));
}

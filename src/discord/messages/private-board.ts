import { isBeforeBattle } from '../../game/match.js';
import { other, type Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { Words } from '../../locales/words.js';
import { drawPrivate, drawPublic, drawShared } from '../../render/index.js';
import { channelOf, isHunt, type MatchHandle, type PublicMatch, wentUntaken } from '../../service/handle.js';
import { hasCrew } from '../../service/seats.js';
import { button, buttonRows, refreshButton, Success } from '../parts/components.js';
import { clockLine, matchLine } from '../parts/match-lines.js';
import { captionOf, FLAGS, flagged, linkIn, linkTo, nameOf, numberOf, titleOf } from '../parts/names.js';
import { drawing, pictured } from '../parts/pictured.js';
import { dotted, lines, sentences, small } from '../parts/text.js';
import { type Files, type PrivatePost, privately, type Row } from '../transport/post.js';
import { type Aim, aimRows, howToAim, NO_AIM } from './aim.js';
import { type HuntRank, huntRows, huntText } from './hunt.js';
import { type Hand, panelRows, panelText } from './panel.js';
import { boardInWords, reportLines } from './reports.js';
import { afterDecision, resultLines } from './result.js';

/** How one reader's board is to be drawn. */
export interface Look {
  readonly t: Words;
  readonly pictures: boolean;
  readonly offersDm: boolean;
  /** True if the channel forbids embeds, so that a notice must go in the text. */
  readonly lacksEmbeds?: boolean;
  /** Left out, no column is open. */
  readonly aim?: Aim | undefined;
  /** The ship being placed, while the captain chooses its cell. */
  readonly hand?: Hand | undefined;
  /** A remark under the board, such as why a press did nothing. */
  readonly notice?: string | undefined;
  /** True if the chat has not yet been shown the battle, so the board offers Start battle. */
  readonly offersStart?: boolean;
  readonly rank?: HuntRank;
  /** True if the reader cannot fire just yet, although it is their seat's turn. */
  readonly mustWait?: boolean;
}

const REPORT_ROOM = 1400;

/** A captain's own view. It shows their fleet. */
export function privateBoard(match: MatchHandle, view: View<Seat>, look: Look): PrivatePost {
  const { t, pictures, notice, lacksEmbeds } = look;
  const { text, beside, rows } = contentsOf(match, view, look);
  const inWords = (): string => {
    const { news, fleets } = boardInWords(t, match, view);
    return isBeforeBattle(view) ? lines(text, fleets) : lines(fleets, beside, news);
  };
  const board = pictured(pictures && pictureOf(match, view, look), text, inWords);
  return privately({
    ...board,
    rows,
    ...(lacksEmbeds ? { content: lines(board.content, notice) } : { notice }),
  });
}

function pictureOf(match: MatchHandle, view: View<Seat>, { t, hand }: Look): Files {
  const caption = captionOf(t, match);
  if (hasCrew(match)) return drawing('board.png', drawShared, view, caption);
  // Only a ship that is already on the grid is seen to turn.
  const isPlaced = view.grids[view.viewer].vessels.some(({ slot }) => slot === hand?.slot);
  const held = { inHand: hand?.slot, direction: isPlaced ? hand?.direction : undefined };
  return drawing('board.png', drawPrivate, view, caption, held);
}

/**
 * A private board's text and buttons. `text` goes with a picture. `beside` goes with a board in words, and
 * leaves out what that board already says.
 */
function contentsOf(
  match: MatchHandle,
  view: View<Seat>,
  look: Look,
): { text: string; beside: string; rows: Row[] } {
  const { t, offersDm, offersStart } = look;
  const { id } = match;
  const { viewer, ending, turn, volleys } = view;
  const aim = look.aim ?? NO_AIM;
  if (isHunt(match))
    return {
      ...huntText(t, match, view, look.rank ?? {}, aim),
      rows: huntRows(t, match, view, look.rank ?? {}, aim),
    };

  const title = privateTitle(t, match, viewer);
  const dm = offersDm && button(t, 'dm', [id]);
  if (isBeforeBattle(view)) {
    const text = lines(title, panelText(t, match, view, look.hand));
    return { text, beside: text, rows: panelRows(t, match, view, look.hand, dm) };
  }

  const isMine = turn === viewer;
  const clock = deadlineOn(match, view) && clockLine(t, match);
  const result = ending && resultLines(t, match, ending);
  const hint = isMine && howToAim(t, view, aim);
  const status =
    result ??
    (isMine
      ? lines(sentences(!look.mustWait && t('own.turn'), clock), small(hint))
      : t('own.waiting', { name: nameOf(t, match, turn) }));
  // Reports go back to the reader's own last shot, however many the opponent has fired since.
  const ownLast = volleys.findLastIndex(({ seat }) => seat === viewer);
  const from = Math.max(0, Math.min(volleys.length - 2, ownLast));
  const reports = reportLines(t, match, from, REPORT_ROOM);
  const text = lines(title, ...reports, offersStart ? t('own.start') : status);
  const beside = lines(title, offersStart ? t('own.start') : (result ?? lines(clock, hint)));

  if (offersStart) return { text, beside, rows: buttonRows(button(t, 'start', [id], { style: Success })) };
  if (ending) return { text, beside, rows: afterDecision(t, match, ending) };
  const extras = [
    refreshButton(t, id),
    button(t, 'more', [id]),
    ...(dm && aim.picks.length === 0 && !view.rules.weapons ? [dm] : []),
  ];
  return { text, beside, rows: aimRows(t, id, view, viewer, aim, extras) };
}

/** The deadline that a captain's board shows. There is one only on their turn in a battle. */
export function deadlineOn({ deadline }: MatchHandle, { phase, turn, viewer }: View<Seat>): Date | null {
  return phase === 'battle' && turn === viewer ? deadline : null;
}

export function privateTitle(t: Words, match: PublicMatch, seat: Seat): string {
  if (isHunt(match)) return titleOf(t, match);
  const pair = t('own.title', { flag: FLAGS[seat], name: flagged(t, match, other(seat)) });
  if (match.alone) return dotted(`**${numberOf(match)}**`, pair);
  // Where each move posts a new board, a link to the present one would be wrong after the next.
  const boardId = match.settings.reports === 'single' && !wentUntaken(match) ? match.posted?.messageId : null;
  return dotted(`**${numberOf(match)}**`, pair, linkIn(match.venue, channelOf(match), boardId ?? null));
}

/** A spectator's private copy of the board. It is never updated, so it does not say whose turn it is. */
export function spectatorsBoard(match: PublicMatch, { t, pictures }: Look): PrivatePost {
  const view = match.spectate();
  const { ending, grids, volleys } = view;
  const result = ending && resultLines(t, match, ending);
  const rows = buttonRows(!ending && refreshButton(t, match.id));
  if (!grids.every(({ ready }) => ready)) return privately({ content: result ?? matchLine(t, match), rows });
  const title = dotted(titleOf(t, match), linkTo(match));
  const board = pictured(
    pictures && drawing('board.png', drawPublic, view, captionOf(t, match)),
    lines(title, ...reportLines(t, match, Math.max(0, volleys.length - 2), REPORT_ROOM), result),
    () => {
      const { news, fleets } = boardInWords(t, match, view);
      return lines(title, fleets, news);
    },
  );
  return privately({ ...board, rows });
}

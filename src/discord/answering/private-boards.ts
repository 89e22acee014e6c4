import type { Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import { huntRank, SOLO_BOARD } from '../../service/competition/leaderboard.js';
import { dayAt, endOf } from '../../service/days.js';
import { settingsOf } from '../../service/guilds.js';
import { dayOfHunt, isHunt, type MatchHandle, type PublicMatch } from '../../service/handle.js';
import { whyWait } from '../../service/matches/crew.js';
import { findMatch, findUndamaged } from '../../service/matches/lookup.js';
import type { Asker } from '../../service/seats.js';
import type { Activity, Service } from '../../service/service.js';
import { MINUTE } from '../../service/time.js';
import type { HuntRank } from '../messages/hunt.js';
import { type Look, privateBoard, privateTitle } from '../messages/private-board.js';
import { button, buttonRows, refreshButton } from '../parts/components.js';
import { refusalWords } from '../parts/refusals.js';
import { lines, sentences } from '../parts/text.js';
import { ifRefused } from '../transport/failures.js';
import type { Lanes, Surface } from '../transport/lanes.js';
import { type PrivatePost, privately } from '../transport/post.js';
import type { Responder } from '../transport/responder.js';
import type { Shown } from '../transport/shown.js';
import type { Sent } from '../transport/webhook.js';
import { carriedOver, ownMovesSince } from './activity.js';

/** Someone who makes this many moves elsewhere is not using their board, which is then not worth drawing. */
const FOLDS_AFTER = 3;

/** Whose board it is, and how they like it drawn. */
export interface Reader extends Asker, Pick<Look, 't' | 'pictures' | 'offersDm' | 'lacksEmbeds'> {}

/** A board as it was last drawn. */
interface Drawn {
  readonly post: PrivatePost;
  readonly activity: Activity;
  /** When it stops being true although nothing has happened. */
  readonly staleAt: number;
  /** Whether nothing but a press will change it again. */
  readonly isFinal: boolean;
}

/** Someone's newest ephemeral board in a match. */
interface Board extends Omit<Drawn, 'post'> {
  readonly reader: Reader;
  readonly sent: Sent<PrivatePost>;
  /** How many moves had been made when its reader last opened or pressed it. */
  readonly usedAt: number;
}

/** Keeps the newest ephemeral board of each captain and gunner current for as long as its token lasts. */
export class PrivateBoards {
  /** By match, and then by reader. A board is null while it is first being shown. */
  readonly #boards = new Map<string, Map<string, Board | null>>();
  #isStopping = false;

  constructor(
    private readonly service: Service,
    private readonly lanes: Lanes,
    private readonly shown: Shown,
  ) {}

  /**
   * Answers with the reader's board, in place of any ephemeral message that they pressed. It becomes the one
   * that follows the match. If `activity` has no aim, a pressed board keeps the one that it had.
   */
  show(reply: Responder, loaded: MatchHandle, reader: Reader, activity: Activity): Promise<void> {
    const surface = this.#surface(loaded.id, reader.id);
    let before: Board['sent'] | undefined;
    const write = async (): Promise<void> => {
      const old = this.#boardOf(loaded.id, reader.id);
      before = old?.sent;
      this.#keep(loaded.id, reader.id, old);
      // A move that is saved must still be answered if the database fails just after it.
      const match = (await findMatch(this.service, loaded.id).catch(() => null)) ?? loaded;
      const view = match.seenBy(reader) ?? loaded.seenBy(reader);
      if (!view) return;
      const isOnOld = old && old.sent.id === reply.pressed?.id;
      const kept =
        isOnOld && !old.isFinal ? carriedOver(reader.t, match, view, reader.id, old.activity).aim : undefined;
      const { post, ...drawn } = await this.#draw(match, view, reader, {
        ...activity,
        aim: activity.aim ?? kept,
      });
      const board = { ...drawn, reader, usedAt: match.moveCount };
      // If this answer is lost, the earlier token can still redraw the same message.
      if (isOnOld) this.#keep(match.id, reader.id, { ...board, sent: old.sent });
      const sent = await reply.show({ ...post, onUnanswered: () => this.lanes.owe(surface) });
      this.#keep(match.id, reader.id, { ...board, sent });
      if (old && !old.isFinal && old.sent.id !== sent.id) this.#replace(match, view, old);
    };
    // A new board may have appeared although its answer was lost. Nothing could redraw it, so it is sent again
    // unless the reader has another by then.
    const redraw = (): Promise<unknown> =>
      this.#boardOf(loaded.id, reader.id)?.sent === before && before?.id !== (reply.pressed?.id ?? null)
        ? write()
        : surface.redraw();
    return this.lanes.answer(reply, { ...surface, redraw }, write);
  }

  /** Whether this message is someone's board that is following the match. */
  isFollowing(matchId: string, userId: string, messageId: string): boolean {
    return this.#boardOf(matchId, userId)?.sent.id === messageId;
  }

  /** Brings a match's boards up to date: all of them, or only one person's. */
  follow(matchId: string, only?: string): void {
    for (const [userId, board] of this.#boards.get(matchId) ?? []) {
      if (!board?.isFinal && (only ?? userId) === userId) this.lanes.touch(this.#surface(matchId, userId));
    }
  }

  /** Redraws the boards that time has outdated, and forgets those that can no longer be edited. */
  tick(): void {
    const now = this.service.now().getTime();
    for (const [matchId, boards] of this.#boards) {
      for (const [userId, board] of boards) {
        const surface = this.#surface(matchId, userId);
        if (board ? board.sent.webhook.expiresAt + MINUTE < now : this.lanes.isFree(surface))
          boards.delete(userId);
        else if (board && !board.isFinal && (board.staleAt <= now || this.#isLastChance(board)))
          this.lanes.touch(surface);
      }
      if (boards.size === 0) this.#boards.delete(matchId);
    }
  }

  /** Takes the status off every board, since none can be corrected after a restart. */
  freezeAll(): void {
    this.#isStopping = true;
    this.tick();
  }

  #isLastChance({ sent }: Board): boolean {
    return this.#isStopping || sent.webhook.expiresAt <= this.service.now().getTime();
  }

  #boardOf(matchId: string, userId: string): Board | null {
    return this.#boards.get(matchId)?.get(userId) ?? null;
  }

  #keep(matchId: string, userId: string, board: Board | null): void {
    this.#boards.set(matchId, (this.#boards.get(matchId) ?? new Map()).set(userId, board));
  }

  #surface(matchId: string, userId: string): Surface {
    return { key: `${matchId} ${userId}`, redraw: () => this.#redraw(matchId, userId) };
  }

  async #redraw(matchId: string, userId: string): Promise<void> {
    const board = this.#boardOf(matchId, userId);
    if (!board) return;
    const forget = (): void => this.#keep(matchId, userId, null);
    const match = await findUndamaged(this.service, matchId);
    const view = match?.seenBy(board.reader);
    if (!match || !view) return forget();
    const { post, ...drawn } =
      this.#shrunk(match, view, board) ?? (await this.#draw(match, view, board.reader, board.activity));
    this.#keep(matchId, userId, { ...board, ...drawn });
    if (!post || this.shown.has(board.sent.id, post)) return;
    const onUnanswered = (): void => this.lanes.owe(this.#surface(matchId, userId));
    // A refusal means that the reader has dismissed the board.
    await board.sent.edit({ ...post, onUnanswered }).catch(ifRefused(forget));
  }

  async #draw(match: MatchHandle, view: View<Seat>, reader: Reader, before: Activity): Promise<Drawn> {
    const { t, id } = reader;
    const activity = carriedOver(t, match, view, id, before);
    const wait = whyWait(this.service, match, id);
    const post = privateBoard(match, view, {
      ...reader,
      ...activity,
      offersStart: activity.board.offersStart,
      mustWait: wait !== null,
      notice: sentences(activity.notice, wait && refusalWords(t, wait)) || undefined,
      rank: await huntRankOf(this.service, match, id),
    });
    // Announcing an ending may move the public board, to which this one links.
    const isFinal = match.phase === 'over' && match.announced === match.news;
    return { post, activity, staleAt: wait?.next.getTime() ?? Infinity, isFinal };
  }

  /**
   * What a board becomes once it stops following: one line if its reader plays elsewhere, or no status if it
   * could not be corrected later. A board that says nothing of whose turn it is can then stay as it is.
   */
  #shrunk(
    match: MatchHandle,
    view: View<Seat>,
    board: Board,
  ): { post: PrivatePost | null; isFinal: true } | null {
    const { t, id } = board.reader;
    const title = privateTitle(t, match, view.viewer);
    if (ownMovesSince(match, view, id, board.usedAt) >= FOLDS_AFTER)
      return {
        post: privately({ content: title, rows: buttonRows(button(t, 'fleet', [match.id])) }),
        isFinal: true,
      };
    if (view.ending || !this.#isLastChance(board)) return null;
    const saysStatus = !isHunt(match) && view.grids[view.viewer].ready;
    const frozen = privately({
      content: lines(title, t('own.frozen')),
      rows: buttonRows(refreshButton(t, match.id)),
    });
    return { post: saysStatus ? frozen : null, isFinal: true };
  }

  /** Takes the buttons off a board that a newer one has replaced, unless its reader goes back to it first. */
  #replace(match: MatchHandle, view: View<Seat>, { reader: { t, id }, sent }: Board): void {
    const post = privately({ content: lines(privateTitle(t, match, view.viewer), t('own.replaced')) });
    this.lanes.start(this.#surface(match.id, id).key, async () => {
      if (!this.isFollowing(match.id, id, sent.id)) await sent.edit(post).catch(ifRefused(() => {}));
    });
  }
}

/** What a finished hunt came to in its server. */
export async function huntRankOf(service: Service, hunt: PublicMatch, hunterId: string): Promise<HuntRank> {
  const { phase, venue, kind } = hunt;
  if (!isHunt(hunt) || phase !== 'over' || venue.kind !== 'server') return {};
  const { guildId } = venue;
  const board = kind === 'daily' ? dayOfHunt(hunt) : SOLO_BOARD;
  const best = await huntRank(service, { guildId, board }, hunterId);
  if (kind !== 'daily') return { best };
  const calendar = await settingsOf(service, guildId);
  return { best, next: dayAt(calendar, service.now()) > board ? 'open' : endOf(calendar, board) };
}

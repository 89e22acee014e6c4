import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { SEATS } from '../../game/seat.js';
import type { Tasks } from '../../runtime/tasks.js';
import { isHunt, type MatchHandle } from '../../service/handle.js';
import { KeyedQueue } from '../../service/keyed-queue.js';
import { findMatch } from '../../service/matches/lookup.js';
import { userAt } from '../../service/seats.js';
import type { BoardState, Service } from '../../service/service.js';
import { MINUTE } from '../../service/time.js';
import { aimSince, NO_AIM } from '../messages/aim.js';
import { type Look, privateTitle } from '../messages/private-board.js';
import { button, buttonRows, refreshButton } from '../parts/components.js';
import { lines } from '../parts/text.js';
import { errorCode } from '../transport/failures.js';
import { type PrivatePost, privately } from '../transport/post.js';
import type { Sent } from '../transport/webhook.js';
import { boardStateOf, type Redraw, redrawFor, redrawnBoard } from './redraw.js';

/** A captain who makes this many moves elsewhere is not using their board, which is then not worth drawing. */
const FOLDS_AFTER = 3;

/** A captain's newest ephemeral board. */
interface Current {
  readonly matchId: string;
  readonly sent: Sent<PrivatePost>;
  readonly look: Pick<Look, 't' | 'pictures' | 'offersDm' | 'aim'>;
  readonly title: string;
  readonly revision: number;
  readonly state: BoardState;
  /** How many moves had been made when its captain last opened or pressed it. */
  readonly usedAt: number;
  /** Whether the last edit got no answer, so that the board may not show `state`. */
  readonly isInDoubt: boolean;
  /** Whether it says whose turn it is, or who is waited for. */
  readonly saysStatus: boolean;
}

/** A redraw that is waiting for its turn. */
interface Owed {
  readonly board: Current;
  readonly redraw: Redraw;
  draw(): Promise<PrivatePost>;
}

/** Keeps each captain's newest ephemeral board current for as long as its token lasts. */
export class PrivateBoards {
  /** Both maps are keyed by match and captain. */
  readonly #current = new Map<string, Current>();
  readonly #owed = new Map<string, Owed>();
  /** The latest revision seen of each match. */
  readonly #revisions = new LRUCache<string, number>({ max: 2000 });
  readonly #queue = new KeyedQueue();
  #isRedrawing = false;

  constructor(
    private readonly service: Service,
    private readonly tasks: Tasks,
  ) {}

  /** Makes a board that was just shown the current one. The one before it loses its buttons. */
  note(match: MatchHandle, userId: string, sent: Sent<PrivatePost>, look: Look): void {
    const key = `${match.id} ${userId}`;
    const old = this.#current.get(key) ?? this.#owed.get(key)?.board;
    this.#owed.delete(key);
    this.#remember(key, match, userId, { sent, usedAt: match.moveCount }, look);
    if (old && old.sent.id !== sent.id) {
      this.#edit(key, old, privately({ content: lines(old.title, old.look.t('own.replaced')) }));
    }
    const board = this.#current.get(key) ?? (old && { ...old, sent });
    const view =
      (!old || old.sent.id === sent.id) && this.#queue.lengthOf(key) > 0 && match.seenBy({ id: userId });
    if (board && view) {
      // An edit that is still on its way would land on top of this one.
      const draw = (): Promise<PrivatePost> => redrawnBoard(match, view, look, 'everything');
      this.#owe(key, { board, redraw: 'everything', draw });
    }
    // A move can land between loading a match and showing it.
    if ((this.#revisions.get(match.id) ?? 0) > match.revision) {
      this.tasks.start('update a private board', async () => {
        const latest = await findMatch(this.service, match.id);
        if (latest) this.follow(latest);
      });
    }
  }

  follow(match: MatchHandle): void {
    this.#revisions.set(match.id, Math.max(match.revision, this.#revisions.get(match.id) ?? 0));
    for (const userId of SEATS.flatMap((seat) => userAt(match, seat) ?? [])) {
      const key = `${match.id} ${userId}`;
      const old = this.#current.get(key);
      if (!old || old.revision > match.revision) continue;
      const view = match.seenBy({ id: userId });
      if (
        view &&
        view.volleys.slice(old.usedAt).filter(({ seat }) => seat === view.viewer).length >= FOLDS_AFTER
      ) {
        this.#fold(key, old);
        continue;
      }
      const offersStart = old.state.offersStart && match.announced < match.news;
      const aim = view ? aimSince(view, old.look.aim ?? NO_AIM, old.state.moveCount) : undefined;
      const look = { ...old.look, offersStart, aim };
      this.#remember(key, match, userId, old, look);
      if (!view) continue;
      const change = redrawFor(old.isInDoubt ? null : old.state, boardStateOf(match, view, look.offersStart));
      if (change === 'nothing') continue;
      // A redraw that is still waiting is replaced, so this one must do its work too.
      const redraw = this.#owed.get(key)?.redraw === 'everything' ? 'everything' : change;
      this.#owe(key, { board: old, redraw, draw: () => redrawnBoard(match, view, look, redraw) });
    }
  }

  /** Takes the status off each board whose token is about to expire, since it could not be corrected later. */
  freezeExpiring(): void {
    this.#freeze(this.service.now().getTime());
  }

  freezeAll(): void {
    this.#freeze(Infinity);
  }

  #fold(key: string, board: Current): void {
    this.#current.delete(key);
    this.#owed.delete(key);
    const rows = buttonRows(button(board.look.t, 'fleet', [board.matchId]));
    this.#edit(key, board, privately({ content: board.title, rows }));
  }

  #freeze(until: number): void {
    for (const [key, board] of this.#current) {
      const { sent, look, title, matchId, saysStatus } = board;
      if (sent.webhook.expiresAt > until) continue;
      this.#current.delete(key);
      this.#owed.delete(key);
      if (!saysStatus || sent.webhook.expiresAt + MINUTE < this.service.now().getTime()) continue;
      const rows = buttonRows(refreshButton(look.t, matchId));
      this.#edit(key, board, privately({ content: lines(title, look.t('own.frozen')), rows }));
    }
  }

  /** Once the match is over the board is forgotten instead, since there is nothing left to follow. */
  #remember(
    key: string,
    match: MatchHandle,
    userId: string,
    { sent, usedAt }: Pick<Current, 'sent' | 'usedAt'>,
    look: Look,
  ): void {
    const view = match.seenBy({ id: userId });
    if (!view || view.ending) {
      this.#current.delete(key);
      return;
    }
    const { t, pictures, offersDm, offersStart, aim } = look;
    this.#current.set(key, {
      matchId: match.id,
      sent,
      usedAt,
      look: { t, pictures, offersDm, aim },
      title: privateTitle(t, match, view.viewer),
      revision: match.revision,
      state: boardStateOf(match, view, offersStart),
      isInDoubt: false,
      saysStatus: !isHunt(match) && view.grids[view.viewer].ready,
    });
  }

  #owe(key: string, owed: Owed): void {
    this.#owed.delete(key);
    this.#owed.set(key, owed);
    if (!this.#isRedrawing) this.tasks.start('update a private board', () => this.#redraw());
  }

  /** Boards are redrawn one at a time and only in their latest state, so a busy host keeps its CPU for moves. */
  async #redraw(): Promise<void> {
    this.#isRedrawing = true;
    for (const [key, owed] of this.#owed) {
      // This board waits for its edit in flight, so that a slow Discord is not sent a line of stale ones.
      if (this.#queue.lengthOf(key) > 0) continue;
      const post = await nextTurn()
        .then(owed.draw)
        .catch((err: unknown) => this.service.log.error({ err }, 'could not draw a private board'));
      if (this.#owed.get(key) !== owed) continue;
      this.#owed.delete(key);
      if (post) this.#edit(key, owed.board, post);
    }
    this.#isRedrawing = false;
  }

  #edit(key: string, { sent }: Current, post: PrivatePost): void {
    const edit = async (): Promise<void> => {
      try {
        await sent.edit(post);
      } catch (error) {
        const current = this.#current.get(key);
        if (current?.sent !== sent) return;
        // A refusal means that the captain dismissed it. After anything else, the next news redraws it.
        if (errorCode(error) !== null) return void this.#current.delete(key);
        this.#current.set(key, { ...current, isInDoubt: true });
        throw error;
      }
    };
    const drawNext = (): void => {
      const owed = this.#owed.get(key);
      if (owed) this.#owe(key, owed);
    };
    this.tasks.start('update a private board', () => this.#queue.run(key, edit).finally(drawNext));
  }
}

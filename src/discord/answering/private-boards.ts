import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { SEATS } from '../../game/seat.js';
import type { Tasks } from '../../runtime/tasks.js';
import { isHunt, type MatchHandle, userAt } from '../../service/handle.js';
import { KeyedQueue } from '../../service/keyed-queue.js';
import { findMatch } from '../../service/matches/lookup.js';
import type { Service } from '../../service/service.js';
import { MINUTE } from '../../service/time.js';
import { deadlineOn, type Look, positionOf, privateBoard, privateTitle } from '../messages/private-board.js';
import { buttonRows, refreshButton } from '../parts/components.js';
import { lines } from '../parts/text.js';
import { errorCode } from '../transport/api.js';
import { type PrivatePost, privately } from '../transport/post.js';
import type { Sent } from '../transport/webhook.js';

interface Current {
  readonly matchId: string;
  readonly sent: Sent<PrivatePost>;
  readonly look: Pick<Look, 't' | 'pictures' | 'offersDm' | 'offersStart'>;
  readonly title: string;
  readonly revision: number;
  readonly position: string;
  readonly deadline: number | null;
  /** Whether it says whose turn it is, or who is waited for. */
  readonly saysStatus: boolean;
}

/** A redraw that waits its turn. */
interface Owed {
  readonly board: Current;
  /** Only the clock has moved, and the captain may be halfway through aiming. */
  readonly isTextOnly: boolean;
  draw(): Promise<PrivatePost>;
}

/** Keeps each captain's newest ephemeral board current for as long as its token lasts. */
export class PrivateBoards {
  /** By match and captain. */
  readonly #current = new Map<string, Current>();
  readonly #owed = new Map<string, Owed>();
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
    this.#remember(key, match, userId, sent, look);
    if (old && old.sent.id !== sent.id) {
      this.#edit(key, old, privately({ content: lines(old.title, old.look.t('own.replaced')) }));
    }
    const view = old?.sent.id === sent.id && this.#queue.lengthOf(key) > 0 && match.seenBy(userId);
    if (old && view) {
      // An edit that is still on its way would land on top of this one.
      const draw = (): Promise<PrivatePost> => privateBoard(match, view, { ...look, keepsPicture: false });
      this.#owe(key, { board: { ...old, sent }, isTextOnly: false, draw });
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
      const look = {
        ...old.look,
        offersStart: old.look.offersStart === true && match.announced < match.news,
      };
      const [next, view] = [this.#remember(key, match, userId, old.sent, look), match.seenBy(userId)];
      const isSame = next?.position === old.position && look.offersStart === (old.look.offersStart === true);
      if (!view || (isSame && next.deadline === old.deadline)) continue;
      const isTextOnly = isSame && this.#owed.get(key)?.isTextOnly !== false;
      const draw = async (): Promise<PrivatePost> => ({
        ...(await privateBoard(match, view, { ...look, keepsPicture: isTextOnly })),
        keepsRows: isTextOnly,
      });
      this.#owe(key, { board: old, isTextOnly, draw });
    }
  }

  /** A board whose token is about to die stops saying what may soon be false. */
  freezeExpiring(): void {
    this.#freeze(this.service.now().getTime());
  }

  freezeAll(): void {
    this.#freeze(Infinity);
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

  /** Null once the match is over, when there is nothing left to follow. */
  #remember(
    key: string,
    match: MatchHandle,
    userId: string,
    sent: Sent<PrivatePost>,
    look: Current['look'],
  ): Current | null {
    const view = match.seenBy(userId);
    if (!view || view.ending) {
      this.#current.delete(key);
      return null;
    }
    const { t, pictures, offersDm, offersStart = false } = look;
    const current: Current = {
      matchId: match.id,
      sent,
      look: { t, pictures, offersDm, offersStart },
      title: privateTitle(t, match, view.viewer),
      revision: match.revision,
      position: positionOf(view),
      deadline: deadlineOn(match, view)?.getTime() ?? null,
      saysStatus: !isHunt(match) && view.grids[view.viewer].ready,
    };
    this.#current.set(key, current);
    return current;
  }

  #owe(key: string, owed: Owed): void {
    this.#owed.delete(key);
    this.#owed.set(key, owed);
    if (!this.#isRedrawing) this.tasks.start('update a private board', () => this.#redraw());
  }

  /** One at a time, and only in the latest state, so that on a busy host they lag and leave room for moves. */
  async #redraw(): Promise<void> {
    this.#isRedrawing = true;
    for (const [key, owed] of this.#owed) {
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
        this.#current.set(key, { ...current, position: '' });
        throw error;
      }
    };
    this.tasks.start('update a private board', () => this.#queue.run(key, edit));
  }
}

import type { Seat } from '../../game/seat.js';
import { channelOf, type PublicMatch, userAt } from '../../service/handle.js';
import type { DiscordVenue, MessageRef, Posted } from '../../service/service.js';
import { whoCalledIt } from '../../service/spectators/backing.js';
import { pingMessage, shrunk, summedUp, threadNames } from '../messages/leftovers.js';
import { publicBoard } from '../messages/public-board.js';
import { idsOf } from '../parts/names.js';
import { ForcedPrivate, Throttled } from '../transport/api.js';
import type { PublicPost } from '../transport/post.js';
import { type Cleanup, type Plan, plan, type Situation } from './plan.js';
import { InDoubt, NoWayToPost, Poster, type PosterParts, type Posting } from './poster.js';
import { findUnrecorded, NOTHING } from './unrecorded.js';

export interface Sending extends PosterParts {
  readonly deadline: Date | null;
  /** Whether an earlier attempt may have reached the channel. */
  readonly isRetry: boolean;
}

/** Carries out the plan for one announcement. */
export class Sender {
  plan: Plan;
  readonly #poster: Poster;
  #unrecorded = NOTHING;

  constructor(private readonly parts: Sending) {
    this.#poster = new Poster(parts);
    this.plan = plan(this.#situation(true));
  }

  /** Answers with what is now posted, and where the match belongs from now on. */
  async send(): Promise<{ posted: Posted; venue: DiscordVenue }> {
    const { match, origin, isRetry } = this.parts;
    // A token of /place's may post nothing, and a battle's clock must not start before the chat is at hand.
    const opensBattle =
      match.posted?.phase === 'placement' && match.spectate().grids.every(({ ready }) => ready);
    if (opensBattle && origin && !origin.reply && !this.#poster.asBot) throw new NoWayToPost();

    if (isRetry && this.#poster.asBot) {
      // Looking takes the bot's token. While that is throttled, an interaction's may still get through.
      await this.#lookBack().catch((error: unknown) => {
        if (!(error instanceof Throttled && origin?.reply)) throw error;
      });
    }
    const posted = await this.#carryOut().catch(async (error: unknown) => {
      if (!(error instanceof InDoubt)) throw error;
      await this.#lookBack();
      return this.#carryOut();
    });
    return { posted, venue: this.#poster.venue };
  }

  async #lookBack(): Promise<void> {
    this.#unrecorded = await findUnrecorded(this.parts.channels, this.parts.match);
    this.plan = plan(this.#situation(true));
  }

  async #carryOut(): Promise<Posted> {
    const { board } = this.plan;
    const edited = board.do === 'edit' && (await this.#editAndPing(board.message, board.keepsRows));
    if (edited) return edited;
    this.plan = plan(this.#situation(false));
    const post = await this.#board(this.#pinged(), false);
    const message = await this.#poster.postAnywhere(await this.#destination(), post, this.#posting('board'));
    return { ...this.plan.next, ...message };
  }

  /** `match` is as it stands once announced. */
  async cleanUp(step: Cleanup, match: PublicMatch): Promise<void> {
    const { channels } = this.parts;
    if (step.do === 'archive') return channels.setArchived(step.threadId, true);
    if (step.do === 'delete') return channels.delete(step.message, this.#poster.asBot);
    const post =
      step.do === 'shrink'
        ? shrunk(match, step.message)
        : step.do === 'calm'
          ? pingMessage(match, 'turn', [match.turn], [])
          : summedUp(match);
    await channels.edit(step.message, post, this.#poster.asBot);
    if (step.do !== 'calm') channels.tokens.forget(step.message.messageId);
  }

  #situation(canEdit: boolean): Situation {
    const { match, origin, service } = this.parts;
    const { kind, posted, clock } = match;
    return {
      ...{ kind, posted, clock, canEdit },
      unrecorded: this.#unrecorded.board,
      settings: { ...match.settings, ...(!this.#poster.asBot && { reports: 'single' }) },
      view: match.spectate(),
      channelId: this.#poster.venue.channelId,
      now: service.now().getTime(),
      actor: origin?.actor ?? null,
      typed:
        origin?.typed === true &&
        origin.canSay &&
        (this.#poster.asBot || this.#poster.isIn(channelOf(match))),
      pressed: origin?.pressedId ? { channelId: origin.venue.channelId, messageId: origin.pressedId } : null,
    };
  }

  /** Leaves out those who want no pings. */
  #pinged(): Seat[] {
    const { match } = this.parts;
    const seats = this.plan.call.waits.map(({ seat }) => seat);
    return seats.filter((seat) => userAt(match, seat) !== null && match.captains[seat].pings);
  }

  async #board(pinged: readonly Seat[], keepsRows: boolean): Promise<PublicPost> {
    const { service, match, deadline, origin } = this.parts;
    const pictures = !origin || !this.#poster.isIn(channelOf(match)) || origin.canAttach;
    const calledIt = await whoCalledIt(service, match);
    const news = { from: this.plan.next.from, deadline, pictures, calledIt, pinged };
    return { ...(await publicBoard(match, news)), keepsRows };
  }

  /** Null if the message can no longer be edited. */
  async #editAndPing(message: MessageRef, keepsRows: boolean): Promise<Posted | null> {
    const { call, next } = this.plan;
    const pinged = this.#pinged();
    // A reminder mentions the same captain as the ping before it, and is better repeated than missed.
    const isFindable = pinged.length > 0 && call.reason !== 'reminder';
    const sent = isFindable ? this.#unrecorded.mentioning(idsOf(this.parts.match, pinged)) : null;
    const boardHasPinged = sent?.messageId === message.messageId;
    if (!(await this.#poster.edit(message, await this.#board(boardHasPinged ? pinged : [], keepsRows))))
      return null;
    const ping = boardHasPinged ? null : (sent ?? (await this.#ping(message, pinged)));
    return { ...next, ...message, ...(ping && { ping: { ...ping, waits: [...call.waits] } }) };
  }

  async #ping(board: MessageRef, pinged: readonly Seat[]): Promise<MessageRef | null> {
    const { waits, reason } = this.plan.call;
    // A reminder goes out even to someone who wants no pings, since it carries a button.
    const seats = reason === 'reminder' ? waits.map(({ seat }) => seat) : pinged;
    if (seats.length === 0) return null;
    const match = {
      ...this.parts.match,
      deadline: this.parts.deadline,
      posted: { ...this.plan.next, ...board },
    };
    const purpose = `${reason} ${JSON.stringify(waits)} ${match.deadline && match.clock.restarted} ${match.clock.extended}`;
    try {
      return await this.#poster.post(
        board.channelId,
        pingMessage(match, reason, seats, pinged),
        this.#posting(purpose),
      );
    } catch (error) {
      // The chat has been shown the board, and no token will ever carry this ping.
      if (error instanceof NoWayToPost || error instanceof ForcedPrivate) return null;
      throw error;
    }
  }

  async #destination(): Promise<string> {
    const { match, channels } = this.parts;
    const { board } = this.plan;
    const pairingThread = match.settings.tournament?.threadId;
    if (pairingThread && !match.posted) return pairingThread;
    const card = board.do === 'post' && board.opensThread ? match.posted : null;
    return (
      (card && (await channels.thread(card.channelId, card.messageId, threadNames(match)))) ??
      channelOf(match)
    );
  }

  #posting(purpose: string): Posting {
    const { id, posted, announced } = this.parts.match;
    const { board, next } = this.plan;
    // The bot's own token has a nonce, so it is the safer way to post a board again after a failure.
    const wantsNonce = this.#poster.asBot && board.do === 'post' && posted?.phase !== 'placement';
    const once = [id, purpose, next.phase, next.to, posted?.messageId, announced].join();
    return { once, mayBorrow: !wantsNonce };
  }
}

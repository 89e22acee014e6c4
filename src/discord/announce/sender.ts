import { RESTJSONErrorCodes as Code } from 'discord.js';
import type { Seat } from '../../game/seat.js';
import {
  botCanPost,
  channelOf,
  isSamePlace,
  type PublicMatch,
  userAt,
} from '../../service/matches/handle.js';
import type { DiscordVenue, MessageRef, Posted, Service } from '../../service/service.js';
import { whoCalledIt } from '../../service/spectators/backing.js';
import { pingMessage, shrunk, summedUp, threadNames } from '../features/board/leftovers.js';
import { publicBoard } from '../features/board/public-board.js';
import { idsOf } from '../parts/names.js';
import { ForcedPrivate, hasCode, logFailure, Throttled, Unreachable } from '../transport/api.js';
import { type Channels, isLocked } from '../transport/channels.js';
import type { PublicPost } from '../transport/post.js';
import type { Responder } from '../transport/responder.js';
import type { Webhook } from '../transport/webhook.js';
import { type Cleanup, type Plan, plan, type Situation } from './plan.js';
import { findUnrecorded, NOTHING } from './unrecorded.js';

/** The interaction that made the news. Its response is the cheapest way to the channel, or the only one. */
export interface Origin {
  readonly venue: DiscordVenue;
  readonly actor: Seat | null;
  /** Null where a public answer could expose what was typed. */
  readonly reply: Pick<Responder, 'say' | 'update' | 'webhook'> | null;
  /** False where the caller's press may edit a public message, but a new one would be forced private. */
  readonly canSay: boolean;
  /** The public message of this match that was pressed. */
  readonly pressedId: string | null;
  readonly typed: boolean;
  readonly canAttach: boolean;
}

/** The bot can only answer there, and has no token that it may answer with. */
export class NoWayToPost extends Error {
  override name = 'NoWayToPost';
}

/** A new message got no answer, and may have been posted all the same. */
class InDoubt extends Error {}

export interface Sending {
  readonly service: Service;
  readonly channels: Channels;
  readonly match: PublicMatch;
  readonly deadline: Date | null;
  readonly origin: Origin | null;
  /** Whether an earlier attempt may have reached the channel. */
  readonly isRetry: boolean;
  /** Spends a follow-up of the last interaction in the match's channel that may be answered in public. */
  readonly borrowToken: () => Webhook | null;
}

/** Carries out the plan for one announcement, with interactions' tokens where it can, else with the bot's. */
export class Sender {
  plan: Plan;
  #venue: DiscordVenue;
  #unrecorded = NOTHING;
  #postsWithTokens = true;

  constructor(private readonly parts: Sending) {
    const { match, origin } = parts;
    if (match.venue.kind === 'web') throw new TypeError('A web game is not announced');
    // Since the match began, the bot may have joined or left that thread or server.
    const isHome =
      origin?.venue.channelId === match.venue.channelId && isSamePlace(origin.venue, match.venue);
    this.#venue = isHome ? origin.venue : match.venue;
    this.plan = plan(this.#situation(true));
  }

  /** Answers with what is now posted, and where the match belongs from now on. */
  async send(): Promise<{ posted: Posted; venue: DiscordVenue }> {
    const { match, origin, isRetry } = this.parts;
    // A token of /place's may post nothing, and a battle's clock must not start before the chat is at hand.
    const opensBattle =
      match.posted?.phase === 'placement' && match.spectate().grids.every(({ ready }) => ready);
    if (opensBattle && origin && !origin.reply && !this.#asBot) throw new NoWayToPost();

    if (isRetry && this.#asBot) await this.#lookBack();
    const posted = await this.#carryOut().catch(async (error: unknown) => {
      if (!(error instanceof InDoubt)) throw error;
      this.#postsWithTokens = false;
      await this.#lookBack();
      return this.#carryOut();
    });
    return { posted, venue: this.#venue };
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
    const message = await this.#postAnywhere(await this.#destination(), post);
    return { ...this.plan.next, ...message };
  }

  /** `match` is as it stands once announced. */
  async cleanUp(step: Cleanup, match: PublicMatch): Promise<void> {
    const { channels } = this.parts;
    if (step.do === 'archive') return channels.setArchived(step.threadId, true);
    if (step.do === 'delete') return channels.delete(step.message, this.#asBot);
    const post =
      step.do === 'shrink'
        ? shrunk(match, step.message)
        : step.do === 'calm'
          ? pingMessage(match, 'turn', [match.turn], [])
          : summedUp(match);
    await channels.edit(step.message, post, this.#asBot);
    if (step.do !== 'calm') channels.tokens.forget(step.message.messageId);
  }

  get #asBot(): boolean {
    return botCanPost(this.#venue);
  }

  #situation(canEdit: boolean): Situation {
    const { match, origin, service } = this.parts;
    const { kind, posted, clock } = match;
    return {
      ...{ kind, posted, clock, canEdit },
      unrecorded: this.#unrecorded.board,
      settings: { ...match.settings, ...(!this.#asBot && { reports: 'single' }) },
      view: match.spectate(),
      channelId: this.#venue.channelId,
      now: service.now().getTime(),
      actor: origin?.actor ?? null,
      typed: origin?.typed === true && origin.canSay && (this.#asBot || this.#isIn(channelOf(match))),
      pressed: origin?.pressedId ? { channelId: origin.venue.channelId, messageId: origin.pressedId } : null,
    };
  }

  #isIn(channelId: string): boolean {
    return this.parts.origin?.venue.channelId === channelId;
  }

  /** Leaves out those who want no pings. */
  #pinged(): Seat[] {
    const { match } = this.parts;
    const seats = this.plan.call.waits.map(({ seat }) => seat);
    return seats.filter((seat) => userAt(match, seat) !== null && match.captains[seat].pings);
  }

  async #board(pinged: readonly Seat[], keepsRows: boolean): Promise<PublicPost> {
    const { service, match, deadline, origin } = this.parts;
    const pictures = !origin || !this.#isIn(channelOf(match)) || origin.canAttach;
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
    const isOnBoard = sent?.messageId === message.messageId;
    if (!(await this.#edit(message, await this.#board(isOnBoard ? pinged : [], keepsRows)))) return null;
    const ping = isOnBoard ? null : (sent ?? (await this.#ping(message, pinged)));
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
      return await this.#post(board.channelId, pingMessage(match, reason, seats, pinged), purpose);
    } catch (error) {
      // The chat has been shown the board, and no token will ever carry this ping.
      if (error instanceof NoWayToPost || error instanceof ForcedPrivate) return null;
      throw error;
    }
  }

  async #edit(message: MessageRef, post: PublicPost): Promise<boolean> {
    const { origin, channels } = this.parts;
    const reply = origin?.pressedId === message.messageId ? origin.reply : null;
    if (await reply?.update(post).catch((error: unknown) => this.#tokenFailed(error))) return true;
    try {
      return await channels.edit(message, post, this.#asBot);
    } catch (error) {
      if (hasCode(error, Code.UnknownChannel) || isLocked(error)) return false;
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

  /** Where a channel is gone or a thread locked, the match moves to the next best place. */
  async #postAnywhere(channelId: string, post: PublicPost): Promise<MessageRef> {
    try {
      return await this.#post(channelId, post, 'board');
    } catch (error) {
      // A thread that will not take even the first message is no use.
      const isBarred =
        channelId !== channelOf(this.parts.match) &&
        hasCode(error, Code.MissingAccess, Code.MissingPermissions);
      if (!isBarred && !hasCode(error, Code.UnknownChannel) && !isLocked(error)) throw error;
      const fallback = await this.#fallbackVenue(channelId, isLocked(error));
      if (fallback === null || fallback.channelId === channelId) throw error;
      this.#venue = fallback;
      return this.#post(fallback.channelId, post, 'board');
    }
  }

  async #fallbackVenue(from: string, locked: boolean): Promise<DiscordVenue | null> {
    const { origin, channels } = this.parts;
    if (from !== this.#venue.channelId) return this.#venue;
    const parent = locked ? await channels.parentOf(from) : null;
    if (parent) return { ...this.#venue, channelId: parent };
    return origin && isSamePlace(origin.venue, this.#venue) ? origin.venue : null;
  }

  async #post(channelId: string, post: PublicPost, purpose: string): Promise<MessageRef> {
    const { match, channels } = this.parts;
    const messageId = await this.#postWithToken(channelId, post).catch((error: unknown) => {
      if (!this.#asBot) throw error;
      this.#tokenFailed(error);
      if (error instanceof Unreachable && !(error instanceof Throttled)) throw new InDoubt();
      return null;
    });
    if (messageId) return { channelId, messageId };
    if (!this.#asBot) throw new NoWayToPost();
    const { phase, to } = this.plan.next;
    const once = [match.id, purpose, phase, to, match.posted?.messageId, match.announced].join();
    return { channelId, messageId: await channels.post(channelId, post, once) };
  }

  async #postWithToken(channelId: string, post: PublicPost): Promise<string | null> {
    const { origin, borrowToken, match, channels } = this.parts;
    if (!this.#postsWithTokens) return null;
    if (origin?.reply && origin.canSay && this.#isIn(channelId)) return origin.reply.say(post);
    if (channelId !== channelOf(match)) return null;
    // The bot's own token has a nonce, so it is the safer way to post a board again after a failure.
    if (this.#asBot && this.plan.board.do === 'post' && match.posted?.phase !== 'placement') return null;
    const sent = await borrowToken()?.say(post);
    if (!sent) return null;
    channels.tokens.remember(sent.id, sent);
    return sent.id;
  }

  /** When an interaction's token fails, another is still to be tried. */
  #tokenFailed(err: unknown): null {
    const { service, match } = this.parts;
    logFailure(service.log, err, 'answer an interaction', match.id);
    return null;
  }
}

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
import { hasCode, isDiscords } from '../transport/api.js';
import { type Channels, isLocked } from '../transport/channels.js';
import type { PublicPost } from '../transport/post.js';
import type { Responder } from '../transport/responder.js';
import { ForcedPrivate, type Webhook } from '../transport/webhook.js';
import { type Cleanup, type Plan, plan, type Situation } from './plan.js';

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

export interface Sending {
  readonly service: Service;
  readonly channels: Channels;
  readonly match: PublicMatch;
  readonly deadline: Date | null;
  readonly origin: Origin | null;
  /** Spends a follow-up of the last interaction in the match's channel that may be answered in public. */
  readonly borrowToken: () => Webhook | null;
}

/** Carries out the plan for one announcement, with interactions' tokens where it can, else with the bot's. */
export class Sender {
  plan: Plan;
  #venue: DiscordVenue;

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
    const { match, origin } = this.parts;
    // A token of /place's may post nothing, and a battle's clock must not start before the chat is at hand.
    const opensBattle =
      match.posted?.phase === 'placement' && match.spectate().grids.every(({ ready }) => ready);
    if (opensBattle && origin && !origin.reply && !this.#asBot) throw new NoWayToPost();

    const { board, call } = this.plan;
    if (board.do === 'edit' && (await this.#edit(board.message, await this.#board([], board.keepsRows)))) {
      const ping = await this.#ping(board.message, call);
      return { posted: { ...this.plan.next, ...board.message, ...(ping && { ping }) }, venue: this.#venue };
    }
    this.plan = plan(this.#situation(false));
    const post = await this.#board(this.#pinged(), false);
    const message = await this.#postAnywhere(await this.#destination(), post);
    return { posted: { ...this.plan.next, ...message }, venue: this.#venue };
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

  async #ping(board: MessageRef, { waits, reason }: Plan['call']): Promise<Posted['ping']> {
    const pinged = this.#pinged();
    // A reminder goes out even to someone who wants no pings, since it carries a button.
    const seats = reason === 'reminder' ? waits.map(({ seat }) => seat) : pinged;
    if (seats.length === 0) return undefined;
    const match = {
      ...this.parts.match,
      deadline: this.parts.deadline,
      posted: { ...this.plan.next, ...board },
    };
    const purpose = `${reason} ${JSON.stringify(waits)} ${match.deadline && match.clock.restarted} ${match.clock.extended}`;
    try {
      const message = await this.#post(board.channelId, pingMessage(match, reason, seats, pinged), purpose);
      return { ...message, waits: [...waits] };
    } catch (error) {
      // The chat has been shown the board, and no token will ever carry this ping.
      if (error instanceof NoWayToPost || error instanceof ForcedPrivate) return undefined;
      throw error;
    }
  }

  async #edit(message: MessageRef, post: PublicPost): Promise<boolean> {
    const { origin, channels } = this.parts;
    if (origin?.pressedId === message.messageId && (await this.#trying(origin.reply?.update(post))))
      return true;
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
    const withToken = this.#postWithToken(channelId, post);
    const messageId = await (this.#asBot ? this.#trying(withToken) : withToken);
    if (messageId) return { channelId, messageId };
    if (!this.#asBot) throw new NoWayToPost();
    const { phase, to } = this.plan.next;
    const once = [match.id, purpose, phase, to, match.posted?.messageId, match.announced].join();
    return { channelId, messageId: await channels.post(channelId, post, once) };
  }

  async #postWithToken(channelId: string, post: PublicPost): Promise<string | null> {
    const { origin, borrowToken, match, channels } = this.parts;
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
  async #trying<T>(attempt: Promise<T> | undefined): Promise<T | null> {
    try {
      return (await attempt) ?? null;
    } catch (err) {
      const { service, match } = this.parts;
      const level = isDiscords(err) || err instanceof ForcedPrivate ? 'warn' : 'error';
      service.log[level]({ err, matchId: match.id }, 'could not answer an interaction');
      return null;
    }
  }
}

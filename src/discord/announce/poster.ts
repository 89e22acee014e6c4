import { RESTJSONErrorCodes as Code } from 'discord.js';
import type { Seat } from '../../game/seat.js';
import { botCanPost, channelOf, isSamePlace, type PublicMatch } from '../../service/handle.js';
import type { DiscordVenue, MessageRef, Service } from '../../service/service.js';
import { hasCode, logFailure, Throttled, Unreachable } from '../transport/api.js';
import { type Channels, isLocked } from '../transport/channels.js';
import type { PublicPost } from '../transport/post.js';
import type { Responder } from '../transport/responder.js';
import type { Webhook } from '../transport/webhook.js';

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
export class InDoubt extends Error {}

export interface PosterParts {
  readonly service: Service;
  readonly channels: Channels;
  readonly match: PublicMatch;
  readonly origin: Origin | null;
  /** Spends a follow-up of the last interaction in the match's channel that may be answered in public. */
  readonly borrowToken: () => Webhook | null;
}

export interface Posting {
  /** With the bot's token, only one message is posted under this name. */
  readonly once: string;
  readonly mayBorrow: boolean;
}

/** Gets a message to a match's channel: with an interaction's token where it can, else with the bot's. */
export class Poster {
  /** Where the match belongs from now on. */
  venue: DiscordVenue;
  #postsWithTokens = true;

  constructor(private readonly parts: PosterParts) {
    const { match, origin } = parts;
    if (match.venue.kind === 'web') throw new TypeError('A web game is not announced');
    // Since the match began, the bot may have joined or left that thread or server.
    const isHome =
      origin?.venue.channelId === match.venue.channelId && isSamePlace(origin.venue, match.venue);
    this.venue = isHome ? origin.venue : match.venue;
  }

  get asBot(): boolean {
    return botCanPost(this.venue);
  }

  /** Whether the interaction that made the news was in that channel. */
  isIn(channelId: string): boolean {
    return this.parts.origin?.venue.channelId === channelId;
  }

  /** False if the message is gone, or beyond reach. */
  async edit(message: MessageRef, post: PublicPost): Promise<boolean> {
    const { origin, channels } = this.parts;
    const reply = origin?.pressedId === message.messageId ? origin.reply : null;
    if (await reply?.update(post).catch((error: unknown) => this.#tokenFailed(error))) return true;
    try {
      return await channels.edit(message, post, this.asBot);
    } catch (error) {
      if (hasCode(error, Code.UnknownChannel) || isLocked(error)) return false;
      throw error;
    }
  }

  /** Where a channel is gone or a thread locked, the match moves to the next best place. */
  async postAnywhere(channelId: string, post: PublicPost, how: Posting): Promise<MessageRef> {
    try {
      return await this.post(channelId, post, how);
    } catch (error) {
      // A thread that will not take even the first message is no use.
      const isBarred =
        channelId !== channelOf(this.parts.match) &&
        hasCode(error, Code.MissingAccess, Code.MissingPermissions);
      if (!isBarred && !hasCode(error, Code.UnknownChannel) && !isLocked(error)) throw error;
      const fallback = await this.#fallbackVenue(channelId, isLocked(error));
      if (fallback === null || fallback.channelId === channelId) throw error;
      this.venue = fallback;
      return this.post(fallback.channelId, post, how);
    }
  }

  async #fallbackVenue(from: string, locked: boolean): Promise<DiscordVenue | null> {
    const { origin, channels } = this.parts;
    if (from !== this.venue.channelId) return this.venue;
    const parent = locked ? await channels.parentOf(from) : null;
    if (parent) return { ...this.venue, channelId: parent };
    return origin && isSamePlace(origin.venue, this.venue) ? origin.venue : null;
  }

  async post(channelId: string, post: PublicPost, { once, mayBorrow }: Posting): Promise<MessageRef> {
    const messageId = await this.#postWithToken(channelId, post, mayBorrow).catch((error: unknown) => {
      if (!this.asBot) throw error;
      this.#tokenFailed(error);
      if (!(error instanceof Unreachable) || error instanceof Throttled) return null;
      this.#postsWithTokens = false;
      throw new InDoubt();
    });
    if (messageId) return { channelId, messageId };
    if (!this.asBot) throw new NoWayToPost();
    return { channelId, messageId: await this.parts.channels.post(channelId, post, once) };
  }

  async #postWithToken(channelId: string, post: PublicPost, mayBorrow: boolean): Promise<string | null> {
    const { origin, borrowToken, match, channels } = this.parts;
    if (!this.#postsWithTokens) return null;
    if (origin?.reply && origin.canSay && this.isIn(channelId)) return origin.reply.say(post);
    if (!mayBorrow || channelId !== channelOf(match)) return null;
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

import { RESTJSONErrorCodes as Code } from 'discord.js';
import { whoCalledIt } from '../service/backing.js';
import type { Roster } from '../service/captains.js';
import type { Lease } from '../service/outbox.js';
import type { Posted, Service } from '../service/service.js';
import type { Table } from '../service/table.js';
import type { Call } from './call.js';
import { plainName } from './messages/choices.js';
import { liveMessage } from './messages/report.js';
import { canAttach } from './permissions.js';
import { hasCode } from './transport/api.js';
import type { Channels, MessageRef } from './transport/channels.js';
import type { Post } from './transport/post.js';
import { CARD } from './words/match.js';

/** The interaction that made the news. Its response is the cheapest way to the channel. */
export interface Origin {
  readonly call: Call;
  /** A public answer to anything that placed a fleet could expose what was typed. */
  readonly secret: boolean;
}

export interface Delivered {
  readonly posted: Posted;
  /** Where the match belongs from now on. */
  readonly channelId: string;
}

export function homeOf({ posted, channelId }: Table): string {
  return posted?.channelId ?? channelId;
}

/** Brings one match's channel up to date with one message, however many moves it has missed. */
export class Delivery {
  readonly #table: Table;
  #channelId: string;

  constructor(
    private readonly service: Service,
    private readonly channels: Channels,
    private readonly lease: Lease,
    private readonly roster: Roster,
    private readonly origin: Origin | null,
  ) {
    this.#table = lease.table;
    this.#channelId = lease.table.channelId;
  }

  async run(): Promise<Delivered> {
    const table = this.#table;
    const { posted: old, phase } = table;
    const to = table.spectate().volleys.length;
    const reminder = table.terms.reminded;
    const reminds = reminder && !old?.reminder;
    const isFresh = !old || old.phase !== phase || old.to !== to || reminds;
    const from = isFresh ? (old?.to ?? 0) : old.from;

    const here = this.origin?.call.place.channelId === homeOf(table);
    const pictures = !this.origin || !here || canAttach(this.origin.call.interaction);
    const news = {
      from,
      pictures,
      deadline: this.lease.deadline,
      calledIt: await whoCalledIt(this.service, table),
    };
    const post = this.#pinging(await liveMessage(table, news));

    const isCard = phase === 'placement' || (old?.phase === 'challenge' && phase === 'over' && to === 0);
    // An edit notifies nobody, so the opening board and a reminder are always new messages.
    const isSingle = table.terms.reports === 'single' && old?.phase === 'battle' && !reminds;
    const inPlace = !isFresh || isCard || isSingle;
    // A captain may be halfway through aiming when a backer changes the tally.
    const edited = old && inPlace && (await this.#edit(old, { ...post, keepsRows: !isFresh }));
    if (edited && old.phase === 'challenge' && phase === 'placement') {
      await this.#post(old.channelId, { content: CARD.accepted(table), ping: post.ping ?? [] }, 'accepted');
    }
    const { channelId, messageId } = edited ? old : await this.#postAnywhere(await this.#destination(), post);
    // Half a salvo may be collected on the buttons of the report before a reminder.
    const sameSalvo = table.rules.turn === 'salvo' && old?.phase === phase && old.to === to;
    const spared = sameSalvo ? (old.spared ?? (reminds ? old : undefined)) : undefined;
    return {
      posted: { channelId, messageId, phase, from, to, reminder, spared },
      channelId: this.#channelId,
    };
  }

  /** Leaves out those who want no pings, and at the end the one whose own move it was. */
  #pinging(post: Post): Post {
    const actor = this.#table.phase === 'over' ? this.origin?.call.caller.id : null;
    const ping = (post.ping ?? []).filter((id) => id !== actor && this.roster(id).pings);
    const { plain } = post;
    return { ...post, ping, ...(plain && { plain: () => ({ ...plain(), ping }) }) };
  }

  async #edit(message: MessageRef, post: Post): Promise<boolean> {
    const reply = this.origin?.call.reply;
    if (reply?.pressed?.id === message.messageId && (await this.#trying(reply.update(post)))) return true;
    try {
      return await this.channels.edit(message, post);
    } catch (error) {
      if (hasCode(error, Code.UnknownChannel, Code.ThreadLocked)) return false;
      throw error;
    }
  }

  async #destination(): Promise<string> {
    const table = this.#table;
    const { posted, terms } = table;
    const opensBattle = posted?.phase === 'placement' && table.phase === 'battle';
    if (!opensBattle || terms.reports !== 'thread') return homeOf(table);
    const names = CARD.threadNames(plainName(table, 0, this.roster), plainName(table, 1, this.roster));
    return (await this.channels.thread(posted, names)) ?? posted.channelId;
  }

  /** Where a channel is gone or a thread locked, the match moves to the next best place. */
  async #postAnywhere(channelId: string, post: Post): Promise<MessageRef> {
    try {
      return await this.#post(channelId, post);
    } catch (error) {
      if (!hasCode(error, Code.UnknownChannel, Code.ThreadLocked)) throw error;
      const refuge = await this.#refuge(channelId, hasCode(error, Code.ThreadLocked));
      if (refuge === null || refuge === channelId) throw error;
      const sent = await this.#post(refuge, post);
      this.#channelId = refuge;
      return sent;
    }
  }

  async #refuge(from: string, locked: boolean): Promise<string | null> {
    const { channelId, guildId } = this.#table;
    if (from !== channelId) return channelId;
    if (locked) return this.channels.parentOf(from);
    const place = this.origin?.call.place;
    return place?.guildId === guildId ? place.channelId : null;
  }

  async #post(channelId: string, post: Post, purpose = String(this.#table.news)): Promise<MessageRef> {
    const messageId =
      (await this.#trying(this.#postWithToken(channelId, post))) ??
      (await this.channels.post(channelId, post, `${this.#table.id}${purpose}`.slice(0, 25)));
    return { channelId, messageId };
  }

  async #postWithToken(channelId: string, post: Post): Promise<string | null> {
    if (!this.origin) return null;
    const { call, secret } = this.origin;
    if (!secret && call.place.channelId === channelId) return call.reply.say(post);
    // Through the card's token, the opening board can later be collapsed without a call of the bot's own.
    const card = this.#table.posted;
    const besideCard = card?.phase === 'placement' && card.channelId === channelId;
    return besideCard ? this.channels.postBeside(card.messageId, post) : null;
  }

  /** When an interaction's token fails, the bot's own is still to be tried. */
  async #trying<T>(attempt: Promise<T>): Promise<T | null> {
    try {
      return await attempt;
    } catch (err) {
      this.service.log.warn({ err, matchId: this.#table.id }, 'could not answer an interaction');
      return null;
    }
  }
}

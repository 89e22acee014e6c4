import type { Client, Interaction } from 'discord.js';
import type { Words } from '../../locales/words.js';
import type { ReviewPool } from '../../review/index.js';
import type { MatchHandle } from '../../service/handle.js';
import type { Place } from '../../service/matches/meant.js';
import type { Uptime } from '../../service/matches/rulings.js';
import type { Caller, Captain, Service } from '../../service/service.js';
import type { Announcer } from '../announce/announcer.js';
import type { Identity } from '../startup/sign-in.js';
import type { Api } from '../transport/api.js';
import type { Channels } from '../transport/channels.js';
import type { Responder } from '../transport/responder.js';
import type { DmBoards } from './dm-boards.js';
import type { Drafts } from './drafts.js';
import type { PrivateBoards } from './private-boards.js';

/** What lives as long as the bot. */
export interface BotContext {
  readonly client: Client;
  readonly service: Service;
  readonly api: Api;
  readonly channels: Channels;
  readonly announcer: Announcer;
  readonly privateBoards: PrivateBoards;
  readonly dms: DmBoards;
  readonly drafts: Drafts;
  readonly reviews: ReviewPool;
  readonly uptime: Uptime;
  /** Null until the bot has signed in. */
  readonly identity: () => Identity | null;
}

/** One interaction being handled. */
export interface Context<I extends Interaction = Interaction> extends BotContext {
  readonly interaction: I;
  readonly caller: Caller;
  readonly captain: Captain;
  readonly place: Place;
  readonly reply: Responder;
  /** In the caller's language, for what only they will read. */
  readonly t: Words;
}

/** What follows the action, and any match's id, in a button's id. */
export type Args = readonly string[];

/**
 * A feature's buttons, menus and forms, by the action that begins their id. They outlive the release that
 * posted them, so an action's name and arguments never change. Whether it is allowed is judged afresh.
 */
export interface Presses {
  /** Their first argument is a match's id. */
  readonly inMatch?: Readonly<
    Record<string, (context: Context, match: MatchHandle, args: Args) => Promise<void>>
  >;
  readonly other?: Readonly<Record<string, (context: Context, args: Args) => Promise<void>>>;
}

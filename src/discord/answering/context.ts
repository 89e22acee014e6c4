import type { Client, Interaction } from 'discord.js';
import type { LRUCache } from 'lru-cache';
import type { Words } from '../../locales/words.js';
import type { ReviewPool } from '../../review/index.js';
import type { KeyedQueue } from '../../service/keyed-queue.js';
import type { Place } from '../../service/matches/meant.js';
import type { Uptime } from '../../service/matches/rulings.js';
import type { BlockList } from '../../service/people/blocking.js';
import type { Caller, Captain, Service } from '../../service/service.js';
import type { Announcer } from '../announce/announcer.js';
import type { Presence } from '../announce/presence.js';
import type { Identity } from '../startup/sign-in.js';
import type { Api } from '../transport/api.js';
import type { Channels } from '../transport/channels.js';
import type { Lanes } from '../transport/lanes.js';
import type { Responder } from '../transport/responder.js';
import type { DmBoards } from './dm-boards.js';
import type { PrivateBoards } from './private-boards.js';

/** The parts of the bot that outlive any one interaction. */
export interface BotContext {
  readonly client: Client;
  readonly service: Service;
  readonly api: Api;
  readonly channels: Channels;
  readonly lanes: Lanes;
  readonly announcer: Announcer;
  readonly presence: Presence;
  readonly privateBoards: PrivateBoards;
  readonly dms: DmBoards;
  readonly blocks: BlockList;
  /** The last placement that each captain typed and had refused. It may give a fleet away, so it is never stored. */
  readonly drafts: LRUCache<string, string>;
  /**
   * The rest of each command that waits for an answer, by the id of its interaction. A button's id is too short
   * to carry a command's options.
   */
  readonly questions: LRUCache<string, (press: Context, choice: number) => Promise<void>>;
  /** The list of waiting matches that each captain was last sent. */
  readonly sentLists: LRUCache<string, { readonly key: string; readonly at: number }>;
  /** Queues each match's presses, so that a crowd on one match does not hold up the others. */
  readonly arrivals: KeyedQueue;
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
  /** Words in the caller's language, for what only they will read. */
  readonly t: Words;
}

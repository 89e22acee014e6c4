import type { Seat } from '../../game/seat.js';
import type { MessageRef, Report } from '../../service/service.js';
import type { Alert } from './alerts.js';

// The vocabulary that the plan writes in, and that the sender carries out.

/**
 * What can carry a message: the `reply` to the interaction in hand, the token of an `earlier`
 * interaction, or the `bot`'s own token. Only the last counts against Discord's global rate limit.
 */
export type Way = 'reply' | 'earlier' | 'bot';

/** Where a new message goes. */
export interface Address {
  readonly channelId: string;
  /** The best way comes first. */
  readonly ways: readonly Way[];
  /** Discord posts only one message with this nonce, if the bot's token sends it. */
  readonly nonce: string;
}

/** What a board says beyond the state of its match. */
export interface Contents {
  /** The first move to report. */
  readonly from: number;
  /** The seats that the board itself mentions. */
  readonly pinged: readonly Seat[];
  readonly pictures: boolean;
}

interface Ping extends Address, Alert {
  readonly board: MessageRef;
  /** Whether to drop the ping if no way can carry it. Otherwise the news waits for the next press. */
  readonly isOptional: boolean;
  /** The seats that it names, and those of them that it mentions. */
  readonly named: readonly Seat[];
  readonly pinged: readonly Seat[];
}

/** Each kind of errand, and what it needs. */
export interface Errands {
  /** Sends nothing, and leaves the news for the next press. */
  wait: object;
  /** An optional search is left out while the bot's token is rate-limited. */
  search: { readonly channelId: string; readonly isOptional: boolean };
  'open-thread': { readonly card: MessageRef };
  edit: Contents & { readonly message: MessageRef; readonly ways: readonly Way[] };
  post: Contents & Address;
  /** An edit notifies nobody, so a ping follows it. */
  ping: Ping;
  /** Mentions the members who pressed Notify me. It is recorded, and later deleted, as a ping is. */
  call: Address & Pick<Alert, 'waits'>;
  remove: { readonly message: MessageRef };
}

export type Errand = { [Kind in keyof Errands]: { readonly do: Kind } & Errands[Kind] }[keyof Errands];

/** What is tidied once the announcement is recorded. None of it is tried again. */
export type Cleanup =
  | { readonly do: 'delete' | 'withdraw-reminder' | 'sum-up'; readonly message: MessageRef }
  | { readonly do: 'shrink'; readonly message: Report }
  | { readonly do: 'archive'; readonly threadId: string };

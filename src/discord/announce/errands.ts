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

export interface SearchErrand {
  readonly do: 'search';
  readonly channelId: string;
  /** Whether to go on without the search while the bot's token is rate-limited. */
  readonly isOptional: boolean;
}

export interface EditErrand extends Contents {
  readonly do: 'edit';
  readonly message: MessageRef;
  readonly ways: readonly Way[];
}

export interface PostErrand extends Contents, Address {
  readonly do: 'post';
}

/** An edit notifies nobody, so a ping follows it. */
export interface PingErrand extends Address, Alert {
  readonly do: 'ping';
  readonly board: MessageRef;
  /** Whether to drop the ping if no way can carry it. Otherwise the news waits for the next press. */
  readonly isOptional: boolean;
  /** The seats that it names, and those of them that it mentions. */
  readonly named: readonly Seat[];
  readonly pinged: readonly Seat[];
}

/** Mentions the members who pressed Notify me. It is recorded, and later deleted, as a ping is. */
export interface CallErrand extends Address, Pick<Alert, 'waits'> {
  readonly do: 'call';
}

export interface RemoveErrand {
  readonly do: 'remove';
  readonly message: MessageRef;
}

/** `wait` sends nothing, and leaves the news for the next press. */
export type Errand =
  | { readonly do: 'wait' }
  | SearchErrand
  | { readonly do: 'open-thread'; readonly card: MessageRef }
  | EditErrand
  | PostErrand
  | PingErrand
  | CallErrand
  | RemoveErrand;

/** What is tidied once the announcement is recorded. None of it is tried again. */
export type Cleanup =
  | { readonly do: 'delete' | 'withdraw-reminder' | 'sum-up'; readonly message: MessageRef }
  | { readonly do: 'shrink'; readonly message: Report }
  | { readonly do: 'archive'; readonly threadId: string };

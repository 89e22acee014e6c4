import type { MatchHandle } from '../../service/handle.js';
import type { Mark } from '../announce/unrecorded.js';
import type { Context } from './context.js';

/** The parts of a button's id that come after its action and, if it has one, after its match's id. */
export type Args = readonly string[];

export type MatchPress = (context: Context, match: MatchHandle, args: Args) => Promise<void>;
type OtherPress = (context: Context, args: Args) => Promise<void>;

const ROLES = ['inMatch', 'aiming', 'onResult', 'onPing'] as const;

/**
 * What a match's button says about the public message that it is on.
 * - `inMatch`: the message is, or once was, the match's card or board.
 * - `aiming`: the same, and the button's first argument is the number of moves that it was drawn for.
 * - `onResult`: the message shows the ending, so a press never redraws or retires it.
 * - `onPing`: the message is a ping or a reminder, and must never be taken for the board.
 */
export type Role = (typeof ROLES)[number];

/**
 * A feature's buttons, menus and forms, by role and then by the action that begins their id. A match's
 * id follows the action, except under `other`. Buttons outlive the release that posted them, so an
 * action's name and arguments never change, and every press is judged afresh.
 */
export type Presses = { readonly [R in Role]?: Readonly<Record<string, MatchPress>> } & {
  readonly other?: Readonly<Record<string, OtherPress>>;
};

type Action =
  { readonly role: Role; readonly run: MatchPress } | { readonly role: null; readonly run: OtherPress };

/** Every feature's actions in one table. */
export class Buttons {
  readonly #actions = new Map<string, Action>();

  /** Throws if two actions share a name, since one would silently take the other's presses. */
  constructor(features: readonly Presses[]) {
    for (const feature of features) {
      for (const [name, run] of Object.entries(feature.other ?? {})) this.#add(name, { role: null, run });
      for (const role of ROLES) {
        for (const [name, run] of Object.entries(feature[role] ?? {})) this.#add(name, { role, run });
      }
    }
  }

  read(id: string): { action: Action | undefined; args: Args } {
    const [name = '', ...args] = id.split(':');
    return { action: this.#actions.get(name), args };
  }

  /** Which match a button belongs to and whether it is on a ping, or null if it belongs to none. */
  markOf(id: string): Mark | null {
    const { action, args } = this.read(id);
    return action?.role && args[0] ? { matchId: args[0], isPing: action.role === 'onPing' } : null;
  }

  #add(name: string, action: Action): void {
    if (this.#actions.has(name)) throw new Error(`Two buttons have the action "${name}"`);
    this.#actions.set(name, action);
  }
}

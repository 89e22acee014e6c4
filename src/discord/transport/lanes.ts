import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Tasks } from '../../runtime/tasks.js';
import { KeyedQueue } from '../../service/keyed-queue.js';
import { isPassing } from './failures.js';
import type { Responder } from './responder.js';
import { IN_DOUBT_FOR } from './shown.js';

/** A message that follows something: a public, private or DM board, or a tournament's card. */
export interface Surface {
  /** Names its lane. */
  readonly key: string;
  /** Loads the state now, and makes the message show it. */
  redraw(): Promise<unknown>;
}

export type Press = Pick<Responder, 'pressed' | 'acknowledge'>;

/**
 * Gives each surface one writer. Discord keeps whichever edit it applies last, so a surface's writes take
 * turns, and each loads what to show only when its turn comes. The last one then shows the latest state.
 */
export class Lanes {
  readonly #lanes = new KeyedQueue();
  /** Redraws start one to a turn of the event loop, so that a busy host keeps its CPU for moves. */
  readonly #starts = new KeyedQueue();
  /** The keys of the surfaces whose redraw has yet to start. */
  readonly #touched = new Set<string>();
  /** The latest press that is waiting, by lane and pressed message. */
  readonly #latest = new Map<string, Press>();
  readonly #owed = new Map<string, { readonly surface: Surface; readonly at: number }>();

  constructor(
    private readonly tasks: Tasks,
    private readonly now: () => Date,
  ) {}

  /** Runs `write` in its turn. If it has to wait, the press that it answers is acknowledged meanwhile. */
  run<T>(key: string, write: () => Promise<T>, press?: Press): Promise<T> {
    if (press && !this.isFree({ key })) this.tasks.start('acknowledge a press', () => press.acknowledge());
    return this.#lanes.run(key, write);
  }

  /** As `run`, for a write that nobody waits for. */
  start(key: string, write: () => Promise<unknown>): void {
    this.tasks.start('edit a message', () => this.run(key, write));
  }

  isFree({ key }: Pick<Surface, 'key'>): boolean {
    return this.#lanes.lengthOf(key) === 0;
  }

  /** Says that a surface may be out of date. Touches that wait together make one write. */
  touch(surface: Surface): void {
    const { key } = surface;
    if (this.#touched.has(key)) return;
    this.#touched.add(key);
    this.tasks.start('redraw a message', async () => {
      await this.#starts.run('', nextTurn);
      await this.#write(surface, () => {
        this.#touched.delete(key);
        return surface.redraw();
      });
    });
  }

  /**
   * Redraws a surface through `write`, as the answer to a press or a command. Of the presses on one message
   * that wait together, only the last is drawn.
   */
  async answer(press: Press, surface: Surface, write: () => Promise<unknown>): Promise<void> {
    if (!press.pressed) return this.#write(surface, write);
    const key = `${surface.key} ${press.pressed.id}`;
    this.#latest.set(key, press);
    const writeIfLatest = async (): Promise<void> => {
      if (this.#latest.get(key) !== press) return;
      this.#latest.delete(key);
      await write();
    };
    await this.#write(surface, writeIfLatest, press);
    await press.acknowledge();
  }

  /** Redraws a surface later, once Discord can no longer apply a call that it did not answer. */
  owe(surface: Surface): void {
    this.#owed.set(surface.key, { surface, at: this.now().getTime() + IN_DOUBT_FOR });
  }

  isOwed({ key }: Surface): boolean {
    return this.#owed.has(key);
  }

  /** Starts the redraws that are owed by now. */
  tick(): void {
    for (const [key, { surface, at }] of this.#owed) {
      if (at > this.now().getTime()) continue;
      this.#owed.delete(key);
      this.touch(surface);
    }
  }

  async #write(surface: Surface, write: () => Promise<unknown>, press?: Press): Promise<void> {
    try {
      await this.run(surface.key, write, press);
    } catch (error) {
      if (isPassing(error)) this.owe(surface);
      throw error;
    }
  }
}

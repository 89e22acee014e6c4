import { EventEmitter, once } from 'node:events';

/** A few at a time, so that a slow machine gets a longer run instead of an overloaded bot. */
const MAX_UNANSWERED = 32;

/** With no turn finished for this long, whatever is left is jammed. A clock may need two minutes. */
const JAMMED_AFTER = 150_000;

/** Lets players through in order of arrival, for as long as there is room. */
class Gate {
  readonly #waiting: (() => void)[] = [];
  #room = 0;

  async pass(): Promise<void> {
    await new Promise<void>((resolve) => {
      this.#waiting.push(resolve);
      this.widen(0);
    });
  }

  widen(by: number): void {
    for (this.#room += by; this.#room > 0 && this.#waiting.length > 0; this.#room--)
      this.#waiting.shift()?.();
  }
}

/** Ties play to the disasters, so that they are spread over all of it on a machine of any speed. */
export class Pace extends EventEmitter<{ progress: [] }> {
  turnsDone = 0;
  over = false;
  /** When each unanswered interaction was sent, and to which shard. */
  readonly unanswered = new Set<{ shard: number; at: number }>();
  readonly #turns = new Gate();
  readonly #acts = new Gate();
  readonly #inFlight = new Set<() => void>();
  readonly #watchdog = setTimeout(() => this.end(), JAMMED_AFTER);

  constructor() {
    super();
    this.setMaxListeners(0);
    this.#acts.widen(MAX_UNANSWERED);
  }

  allow(turns: number): void {
    this.#turns.widen(turns);
  }

  async turn(play: () => Promise<unknown>): Promise<void> {
    await this.#turns.pass();
    await play();
    this.turnsDone++;
    this.moved();
    this.emit('progress');
  }

  /** Play is not jammed. */
  moved(): void {
    if (!this.over) this.#watchdog.refresh();
  }

  async reach(turns: number): Promise<void> {
    while (this.turnsDone < turns && !this.over) await once(this, 'progress');
  }

  async act<T>(send: () => Promise<T>): Promise<T> {
    await this.#acts.pass();
    const release = (): void => void (this.#inFlight.delete(release) && this.#acts.widen(1));
    this.#inFlight.add(release);
    return send().finally(release);
  }

  /** What was sent to a process that has died takes up no room. */
  restarted(): void {
    for (const release of this.#inFlight) release();
  }

  /** Keeps every player still while `wait` runs. */
  async hold(wait: () => Promise<unknown>): Promise<void> {
    this.#acts.widen(-MAX_UNANSWERED);
    await wait();
    this.#acts.widen(MAX_UNANSWERED);
  }

  end(): void {
    this.over = true;
    clearTimeout(this.#watchdog);
    this.allow(Number.POSITIVE_INFINITY);
    this.emit('progress');
  }
}

/** Anything whose failure keeps captains from moving. Each shard's gateway counts apart. */
export type Part = 'rest' | 'database' | `shard ${number}`;

/** An interaction lives this long, so a shorter gap has cost nobody a move. */
const BLIP = 3000;

/** Knows since when captains have been able to play without a break. */
export class Health {
  readonly #downSince = new Map<Part, number>();
  readonly #serversBackAt = new Map<string, Date>();
  #since: Date;

  constructor(private readonly now: () => Date) {
    this.#since = now();
  }

  /** The end of the last outage that touched a server, or the start of the process. Null during one. */
  since(guildId: string): Date | null {
    if (this.#downSince.size > 0) return null;
    const back = this.#serversBackAt.get(guildId);
    return back && back > this.#since ? back : this.#since;
  }

  /** Discord can lose one server while the rest play on. */
  serverIsBack(guildId: string): void {
    this.#serversBackAt.set(guildId, this.now());
  }

  get gatewayUp(): boolean {
    return ![...this.#downSince.keys()].some((part) => part.startsWith('shard'));
  }

  down(part: Part): void {
    if (!this.#downSince.has(part)) this.#downSince.set(part, this.now().getTime());
  }

  up(part: Part): void {
    const since = this.#downSince.get(part);
    this.#downSince.delete(part);
    if (since !== undefined && this.now().getTime() - since > BLIP) this.interrupted();
  }

  /** An outage that was noticed only once it was over. */
  interrupted(): void {
    this.#since = this.now();
  }
}

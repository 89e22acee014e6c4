import { z } from 'zod';
import { recall, remember } from '../service/facts.js';
import type { Service } from '../service/service.js';
import { MINUTE, SECOND } from '../service/time.js';
import { lastActivity } from '../service/upkeep.js';

/** An interaction lives this long, so a shorter gap has cost nobody a move. */
const BLIP = 3 * SECOND;
const HEARTBEAT = MINUTE;
const MOST_GAPS = 100;

/** `aliveAt` is when the process last ran, and `gaps` the times when nobody could play. */
const ledgerSchema = z.object({ aliveAt: z.number(), gaps: z.array(z.tuple([z.number(), z.number()])) });

/** Knows when captains could not play, in this run and in earlier ones. */
export class Outages {
  /** By shard. */
  readonly #disconnectedAt = new Map<number, number>();
  readonly #serversBackAt = new Map<string, Date>();
  /** The first and last of the requests that have failed since one last succeeded. */
  #failing: { first: number; last: number } | null = null;
  #since: Date;
  #gaps: [from: number, to: number][] = [];
  #savedAt: number | null = null;
  /** Since when the database has not taken a heartbeat. */
  #unsavedSince: number | null = null;

  /** `key` tells this process's ledger from those of others on the same database. */
  constructor(
    private readonly service: Service,
    private readonly key: string,
  ) {
    this.#since = service.now();
  }

  /** The end of the last outage, or the start of the process. */
  since(guildId: string | null): Date {
    const back = guildId === null ? undefined : this.#serversBackAt.get(guildId);
    return back && back > this.#since ? back : this.#since;
  }

  downtimeSince(time: number): number {
    return this.#gaps.reduce((total, [from, to]) => total + Math.max(0, to - Math.max(from, time)), 0);
  }

  get gatewayUp(): boolean {
    return this.#disconnectedAt.size === 0;
  }

  /** Whether the last request went unanswered. That may be an outage, or just one request. */
  get isFailing(): boolean {
    return this.#failing !== null;
  }

  disconnected(shard: number): void {
    if (!this.#disconnectedAt.has(shard)) this.#disconnectedAt.set(shard, this.#now());
  }

  connected(shard: number): void {
    const since = this.#disconnectedAt.get(shard);
    this.#disconnectedAt.delete(shard);
    if (since !== undefined && this.#now() - since > BLIP) this.interrupted(since);
  }

  requestFailed(): void {
    const [before, now] = [this.#failing, this.#now()];
    this.#failing = { first: before?.first ?? now, last: now };
    if (before && !lasted(before) && lasted(this.#failing)) {
      this.service.log.warn('Discord is not answering, so no clock runs until it does');
    }
  }

  requestAnswered(): void {
    if (this.#failing && lasted(this.#failing)) {
      this.service.log.info('Discord is answering again');
      this.interrupted(this.#failing.first);
    }
    this.#failing = null;
  }

  /** Discord can lose one server while the rest play on. */
  serverIsBack(guildId: string): void {
    this.#serversBackAt.set(guildId, this.service.now());
  }

  /** An outage is over. `from` is when it began, if that is known. */
  interrupted(from = this.#now()): void {
    this.#since = this.service.now();
    if (this.#now() - from > BLIP) this.#gaps = [...this.#gaps.slice(-MOST_GAPS), [from, this.#now()]];
  }

  /** Notes that the process runs. The first time, it works out for how long it did not. */
  async beat(last = false): Promise<void> {
    const { service, key } = this;
    if (this.#savedAt === null) {
      const ledger = readLedger(await recall(service, key));
      const aliveAt = ledger?.aliveAt ?? (await lastActivity(service))?.getTime() ?? Infinity;
      const [started, gaps] = [this.#since.getTime(), ledger?.gaps ?? []];
      if (started - aliveAt > BLIP) gaps.push([aliveAt, started]);
      this.#gaps = [...gaps, ...this.#gaps].slice(-MOST_GAPS);
      this.#savedAt = -Infinity;
    }
    if (!last && Math.abs(this.#now() - this.#savedAt) < HEARTBEAT) return;
    const [aliveAt, unsavedSince] = [this.#now(), this.#unsavedSince];
    this.#unsavedSince ??= aliveAt;
    await remember(service, key, JSON.stringify({ aliveAt, gaps: this.#gaps }));
    this.#unsavedSince = null;
    // Left as it is after an outage, the next beat saves the gap.
    if (unsavedSince !== null && aliveAt - unsavedSince > BLIP) this.interrupted(unsavedSince);
    else this.#savedAt = aliveAt;
  }

  #now(): number {
    return this.service.now().getTime();
  }
}

/** A damaged one counts as none, since every sweep waits on it. */
function readLedger(stored: string | null): z.infer<typeof ledgerSchema> | null {
  try {
    return ledgerSchema.parse(JSON.parse(stored ?? ''));
  } catch {
    return null;
  }
}

function lasted({ first, last }: { first: number; last: number }): boolean {
  return last - first > BLIP;
}

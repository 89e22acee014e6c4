import { z } from 'zod';
import { recall, remember } from '../service/facts.js';
import type { Service } from '../service/service.js';
import { MINUTE, SECOND } from '../service/time.js';
import { lastActivity } from '../service/upkeep.js';

/**
 * Discord waits this long for an answer to an interaction, so a shorter gap cost nobody a move and is not an
 * outage.
 */
const BLIP = 3 * SECOND;
const HEARTBEAT = MINUTE;
const MOST_GAPS = 100;

/** `aliveAt` is when the process last ran, and `gaps` the times when nobody could play. */
const ledgerSchema = z.object({ aliveAt: z.number(), gaps: z.array(z.tuple([z.number(), z.number()])) });

/** Knows when captains could not play, in this run and in earlier ones. */
export class Outages {
  /** When each disconnected shard lost its gateway connection. */
  readonly #disconnectedAt = new Map<number, number>();
  readonly #serversBackAt = new Map<string, Date>();
  /** The times of the first and last requests that have failed since one last succeeded. */
  #failing: { first: number; last: number } | null = null;
  #since: Date;
  #gaps: [from: number, to: number][] = [];
  #savedAt: number | null = null;
  /** When saving the heartbeat began to fail, or null if the last one was saved. */
  #unsavedSince: number | null = null;

  /** `key` names this process's stored record of outages, since several processes may share a database. */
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

  /** Records that an outage has just ended. `from` is when it began, if that is known. */
  interrupted(from = this.#now()): void {
    this.#since = this.service.now();
    if (this.#now() - from > BLIP) this.#gaps = [...this.#gaps.slice(-MOST_GAPS), [from, this.#now()]];
  }

  /**
   * Saves a heartbeat, at most once a minute unless it is the `last` before stopping. The first call also
   * works out how long the process was down.
   */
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
    // After an outage `#savedAt` stays old, so that the very next call saves the new gap.
    if (unsavedSince !== null && aliveAt - unsavedSince > BLIP) this.interrupted(unsavedSince);
    else this.#savedAt = aliveAt;
  }

  #now(): number {
    return this.service.now().getTime();
  }
}

/** A damaged record counts as none, because an error here would stop every sweep of the scheduler. */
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

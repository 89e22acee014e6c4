import { z } from 'zod';
import { readJson } from '../game/schema.js';
import type { Service } from '../service/service.js';
import { MINUTE, SECOND } from '../service/time.js';
import { lastActivity, recall, remember } from '../service/upkeep.js';

/** Discord waits this long for an answer to an interaction, so a shorter gap cost nobody a move. */
const BLIP = 3 * SECOND;
const HEARTBEAT = MINUTE;
const MOST_GAPS = 100;

/** What can stop people from playing while the process runs. */
export type Cause = 'API' | 'database' | `gateway ${number}`;
type Gap = readonly [from: number, to: number];

/** `aliveAt` is when the process last ran, and `gaps` the times when nobody could play. */
const ledgerSchema = z.object({ aliveAt: z.number(), gaps: z.array(z.tuple([z.number(), z.number()])) });

/** The one record of when people could not play, whatever the cause, in this run and in earlier ones. */
export class Downtime {
  /** When each outage that is still going on began, and whether it has been logged. */
  readonly #ongoing = new Map<Cause, { readonly from: number; isLogged: boolean }>();
  readonly #serversBackAt = new Map<string, Date>();
  /** In order, and with no overlaps. */
  #gaps: readonly Gap[] = [];
  #lastEnd: Date;
  #isLoaded = false;
  #savedAt = -Infinity;

  /** `key` names this process's stored record, since several processes may share a database. */
  constructor(
    private readonly service: Service,
    private readonly key: string,
  ) {
    this.#lastEnd = service.now();
  }

  /** The end of the last outage, or the start of the process. */
  lastEnd(guildId: string | null): Date {
    const back = guildId === null ? undefined : this.#serversBackAt.get(guildId);
    return back && back > this.#lastEnd ? back : this.#lastEnd;
  }

  /** How many milliseconds have been lost since `time`, including those of an outage that is still going on. */
  since(time: number): number {
    return this.#allGaps().reduce((total, [from, to]) => total + Math.max(0, to - Math.max(from, time)), 0);
  }

  /** Whether something has failed and not worked since. That may be an outage, or just one request. */
  isFailing(cause?: Cause): boolean {
    return cause ? this.#ongoing.has(cause) : this.#ongoing.size > 0;
  }

  /** Whether something is failing, or an outage has ended in the last so many milliseconds. */
  wasWithin(milliseconds: number): boolean {
    return this.isFailing() || this.#now() - this.#lastEnd.getTime() < milliseconds;
  }

  /** `from` is when it is last known to have worked, if that is not just now. */
  failed(cause: Cause, from = this.#now()): void {
    const outage = this.#ongoing.get(cause) ?? { from, isLogged: false };
    this.#ongoing.set(cause, outage);
    if (outage.isLogged || this.#now() - outage.from <= BLIP) return;
    outage.isLogged = true;
    this.service.log.warn({ cause }, 'an outage has begun, so no clock runs until it ends');
  }

  worked(cause: Cause): void {
    const outage = this.#ongoing.get(cause);
    this.#ongoing.delete(cause);
    if (outage?.isLogged) this.service.log.info({ cause }, 'an outage has ended');
    if (outage && this.#now() - outage.from > BLIP) this.interrupted(outage.from);
  }

  /** Even one failure of the database may have cost someone their move. */
  databaseFailed(): void {
    this.interrupted();
    this.failed('database');
  }

  /** Discord can lose one server while the rest play on. */
  serverIsBack(guildId: string): void {
    this.#serversBackAt.set(guildId, this.service.now());
  }

  /** Records that someone may have been kept from playing until just now. `from` is since when, if that is known. */
  interrupted(from = this.#now()): void {
    this.#lastEnd = this.service.now();
    this.#gaps = merged([...this.#gaps, [from, this.#now()]]);
  }

  /** Reads the record of earlier runs, once, and works out how long the process was down. */
  async load(): Promise<void> {
    if (this.#isLoaded) return;
    // A damaged record counts as none, because an error here would stop every sweep of the scheduler.
    const ledger = readJson(ledgerSchema, (await recall(this.service, this.key)) ?? '');
    const aliveAt = ledger?.aliveAt ?? (await lastActivity(this.service))?.getTime() ?? Infinity;
    this.#gaps = merged([...(ledger?.gaps ?? []), [aliveAt, this.#lastEnd.getTime()], ...this.#gaps]);
    this.#isLoaded = true;
  }

  /** Saves the record, at most once a minute unless this is the `last` time before stopping. */
  async save(last = false): Promise<void> {
    const { service, key } = this;
    await this.load();
    // A database that is full or locked can still be read, so only this write shows that it is back.
    const aliveAt = this.#now();
    if (!last && !this.isFailing('database') && Math.abs(aliveAt - this.#savedAt) < HEARTBEAT) return;
    await remember(service, key, JSON.stringify({ aliveAt, gaps: this.#allGaps() }));
    this.#savedAt = aliveAt;
    this.worked('database');
  }

  #allGaps(): readonly Gap[] {
    return merged([
      ...this.#gaps,
      ...[...this.#ongoing.values()].map(({ from }): Gap => [from, this.#now()]),
    ]);
  }

  #now(): number {
    return this.service.now().getTime();
  }
}

/** Joins the gaps that overlap, so that no time counts twice, and drops the blips and the oldest. */
function merged(gaps: readonly Gap[]): Gap[] {
  const joined: Gap[] = [];
  for (const [from, to] of gaps.filter(([from, to]) => to - from > BLIP).sort(([a], [b]) => a - b)) {
    const last = joined.at(-1);
    if (last && from <= last[1]) joined[joined.length - 1] = [last[0], Math.max(last[1], to)];
    else joined.push([from, to]);
  }
  return joined.slice(-MOST_GAPS);
}

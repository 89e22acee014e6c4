import { LRUCache } from 'lru-cache';
import { isHunt, type MatchHandle } from '../service/handle.js';
import { waitingAnnouncements } from '../service/matches/outbox.js';
import { runClock, type Uptime, waitingClocks } from '../service/matches/rulings.js';
import { isOutage, type Service } from '../service/service.js';
import { HOUR, SECOND } from '../service/time.js';
import { type Chore, doChore, type Shards, waitingChores } from '../service/upkeep.js';
import type { Outages } from './outages.js';
import type { Tasks } from './tasks.js';

const SWEEP_EVERY = 500;
/** A gap this long between sweeps means that the machine slept or stalled. */
const STALL = 20 * SECOND;
/** Enough to keep Discord's 50 requests a second busy, and few enough to leave the database to players. */
const MAX_AT_ONCE = 50;

/** Does one kind of chore, and returns when it is next due, if ever. */
type ChoreDoer = (subject: string) => Promise<Date | null>;

/** What the scheduler needs of Discord. The web needs none of it, since nobody is told anything there. */
interface Messenger {
  /** A process runs the clocks of its own shards only, since it cannot know whether the others were up. */
  readonly shards: Shards;
  readonly chores: Readonly<Record<string, ChoreDoer>>;
  announce(match: MatchHandle | string): Promise<unknown>;
  isAnnouncing(matchId: string): boolean;
  /** Makes a request, so that `Outages` learns whether Discord answers. */
  probe(): Promise<void>;
  /** Called on every sweep, for timers that are kept in memory and not in the database. */
  tick(): void;
}

export interface Schedule {
  readonly service: Service;
  readonly outages: Outages;
  readonly tasks: Tasks;
  readonly uptime: Uptime;
  /** Erases old data. The scheduler calls it hourly. */
  readonly tidy: () => Promise<void>;
  readonly messenger?: Messenger;
}

/** Does what has come due in the database: announcements, clocks, chores and housekeeping. */
export class Scheduler {
  readonly #running = new Set<string>();
  /** How many times in a row each chore has failed. A restart forgets this, which costs a few quick tries. */
  readonly #choreFailures = new LRUCache<string, number>({ max: 10_000 });
  #timer: NodeJS.Timeout | undefined;
  #sweep: Promise<boolean> | null = null;
  #probe: Promise<void> | null = null;
  #jobsStarted = 0;
  #tidiedAt = -Infinity;

  constructor(private readonly parts: Schedule) {}

  start(): void {
    const { tasks, outages, service } = this.parts;
    let last = Date.now();
    this.#timer = setInterval(() => {
      const gap = Date.now() - last;
      if (gap > STALL) outages.interrupted(service.now().getTime() - gap);
      last = Date.now();
      if (!this.#sweep) tasks.start('sweep', () => this.sweep());
    }, SWEEP_EVERY);
  }

  stop(): void {
    if (this.#timer) this.parts.tasks.start('note the time', () => this.parts.outages.beat(true));
    clearInterval(this.#timer);
  }

  /** Starts whatever is due, and returns whether there was anything. */
  sweep(): Promise<boolean> {
    this.#sweep ??= this.#notingOutage(this.#startWhatIsDue()).finally(() => {
      this.#sweep = null;
    });
    return this.#sweep;
  }

  async #startWhatIsDue(): Promise<boolean> {
    const { service, outages, tasks, tidy, messenger } = this.parts;
    const startedBefore = this.#jobsStarted;
    messenger?.tick();
    await outages.beat();
    if (Math.abs(service.now().getTime() - this.#tidiedAt) >= HOUR) {
      this.#startJob('tidy', () => {
        this.#tidiedAt = service.now().getTime();
        return tidy();
      });
    }
    // Jobs that are already running still show as due, so read enough rows to get past them.
    const batch = MAX_AT_ONCE + this.#running.size;
    if (messenger) {
      if (outages.isFailing) tasks.start('reach Discord', () => this.#probed());
      for (const id of await waitingAnnouncements(service, messenger.shards, batch)) {
        if (!messenger.isAnnouncing(id)) this.#startJob(id, () => messenger.announce(id));
      }
      for (const chore of await waitingChores(service, messenger.shards, batch)) {
        const key = `${chore.kind} ${chore.subject}`;
        this.#startJob(key, () => this.#doChore(key, chore));
      }
    }
    for (const id of await waitingClocks(service, messenger?.shards ?? 'web', batch)) {
      if (!messenger?.isAnnouncing(id)) this.#startJob(id, () => this.#runClock(id));
    }
    return this.#jobsStarted > startedBefore;
  }

  #startJob(key: string, job: () => Promise<unknown>): void {
    if (this.#running.has(key) || this.#running.size >= MAX_AT_ONCE) return;
    this.#running.add(key);
    this.#jobsStarted++;
    this.parts.tasks.start('do scheduled work', () =>
      this.#notingOutage(job()).finally(() => this.#running.delete(key)),
    );
  }

  async #doChore(key: string, chore: Chore): Promise<void> {
    const { service, outages, messenger } = this.parts;
    const failures = this.#choreFailures.get(key) ?? 0;
    try {
      await doChore(
        service,
        chore,
        failures,
        async () => (await messenger?.chores[chore.kind]?.(chore.subject)) ?? null,
      );
      this.#choreFailures.delete(key);
    } catch (error) {
      // An outage is not the chore's fault, and the chore should be done soon after the outage ends.
      if (!isOutage(error) && !outages.isFailing) this.#choreFailures.set(key, failures + 1);
      throw error;
    }
  }

  async #runClock(id: string): Promise<void> {
    const { service, outages, uptime, messenger } = this.parts;
    // A dead gateway can go unnoticed for a minute. Before anyone loses on time, see that Discord answers.
    await this.#probed();
    if (outages.isFailing || !outages.gatewayUp) return;
    const match = await runClock(service, id, uptime);
    if (match && !isHunt(match)) await messenger?.announce(match);
  }

  async #probed(): Promise<void> {
    this.#probe ??= Promise.resolve(this.parts.messenger?.probe()).finally(() => {
      this.#probe = null;
    });
    await this.#probe;
  }

  /** Records a failure of the database as an outage, since nobody could move during it either. */
  async #notingOutage<T>(work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (isOutage(error)) this.parts.outages.interrupted();
      throw error;
    }
  }
}

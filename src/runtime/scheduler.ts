import { LRUCache } from 'lru-cache';
import { isHunt, type MatchHandle } from '../service/handle.js';
import { waitingAnnouncements } from '../service/matches/outbox.js';
import { runClock, type Uptime, waitingClocks } from '../service/matches/rulings.js';
import { isOutage, type Service } from '../service/service.js';
import { HOUR, SECOND } from '../service/time.js';
import { type Chore, doChore, type Shards, waitingChores } from '../service/upkeep.js';
import type { Downtime } from './downtime.js';
import type { Tasks } from './tasks.js';

const SWEEP_EVERY = 500;
/** A gap this long between sweeps means that the machine slept or stalled. */
const STALL = 20 * SECOND;
/**
 * How many jobs of one kind run at once. Each kind has its own share, so that none can starve another. This is
 * enough to keep Discord's 50 requests a second busy, and few enough to leave the database to players.
 */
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
  /** Called on every sweep, for timers that are kept in memory and not in the database. */
  tick(): void;
}

export interface Schedule {
  readonly service: Service;
  readonly downtime: Downtime;
  readonly tasks: Tasks;
  readonly uptime: Uptime;
  /** Erases old data. The scheduler calls it hourly. */
  readonly tidy: () => Promise<void>;
  readonly messenger?: Messenger;
}

/** Does what has come due in the database: announcements, clocks, chores and housekeeping. */
export class Scheduler {
  /** The kind of each job that is running, by its key. */
  readonly #running = new Map<string, string>();
  /** How many times in a row each chore has failed. A restart forgets this, which costs a few quick tries. */
  readonly #choreFailures = new LRUCache<string, number>({ max: 10_000 });
  #timer: NodeJS.Timeout | undefined;
  #sweep: Promise<boolean> | null = null;
  #jobsStarted = 0;
  #tidiedAt = -Infinity;

  constructor(private readonly parts: Schedule) {}

  start(): void {
    const { tasks, downtime, service } = this.parts;
    let last = Date.now();
    this.#timer = setInterval(() => {
      const gap = Date.now() - last;
      if (gap > STALL) downtime.interrupted(service.now().getTime() - gap);
      last = Date.now();
      if (!this.#sweep) tasks.start('sweep', () => this.sweep());
    }, SWEEP_EVERY);
  }

  stop(): void {
    if (this.#timer) this.parts.tasks.start('note the time', () => this.parts.downtime.save(true));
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
    const { service, downtime, uptime, tidy, messenger } = this.parts;
    const startedBefore = this.#jobsStarted;
    messenger?.tick();
    await downtime.save();
    if (Math.abs(service.now().getTime() - this.#tidiedAt) >= HOUR) {
      this.#startJob('tidy', 'tidy', () => {
        this.#tidiedAt = service.now().getTime();
        return tidy();
      });
    }
    // Jobs that are already running still show as due, so read enough rows to get past them.
    const batch = MAX_AT_ONCE + this.#running.size;
    if (messenger) {
      if (downtime.isFailing('API')) this.#startJob('probe', 'probe', () => uptime.confirm());
      for (const id of await waitingAnnouncements(service, messenger.shards, batch)) {
        if (!messenger.isAnnouncing(id)) this.#startJob('announcement', id, () => messenger.announce(id));
      }
      if (!uptime.isCatchingUp()) await this.#startChores(messenger, batch);
    }
    // A clock that began now would only hold its place, waiting for a request that may hang.
    const clocks = downtime.isFailing('API')
      ? []
      : await waitingClocks(service, messenger?.shards ?? 'web', batch);
    for (const id of clocks) {
      if (!messenger?.isAnnouncing(id)) this.#startJob('clock', id, () => this.#runClock(id));
    }
    return this.#jobsStarted > startedBefore;
  }

  /** A backlog of one kind can fill the whole batch, so this reads again without the kinds that have no room. */
  async #startChores(messenger: Messenger, batch: number, except: readonly string[] = []): Promise<void> {
    const chores = await waitingChores(this.parts.service, messenger.shards, batch, except);
    for (const chore of chores) {
      const key = `${chore.kind} ${chore.subject}`;
      this.#startJob(chore.kind, key, () => this.#doChore(key, chore));
    }
    const full = [...new Set(chores.map(({ kind }) => kind))].filter((kind) => !this.#hasRoomFor(kind));
    if (chores.length === batch && full.length > 0)
      await this.#startChores(messenger, batch, [...except, ...full]);
  }

  #hasRoomFor(kind: string): boolean {
    return [...this.#running.values()].filter((each) => each === kind).length < MAX_AT_ONCE;
  }

  #startJob(kind: string, key: string, job: () => Promise<unknown>): void {
    if (this.#running.has(key) || !this.#hasRoomFor(kind)) return;
    this.#running.set(key, kind);
    this.#jobsStarted++;
    this.parts.tasks.start('do scheduled work', () =>
      this.#notingOutage(job()).finally(() => this.#running.delete(key)),
    );
  }

  async #doChore(key: string, chore: Chore): Promise<void> {
    const { service, downtime, messenger } = this.parts;
    const failures = this.#choreFailures.get(key) ?? 0;
    const work = async (): Promise<Date | null> =>
      (await messenger?.chores[chore.kind]?.(chore.subject)) ?? null;
    try {
      await doChore(service, chore, failures, work);
      this.#choreFailures.delete(key);
    } catch (error) {
      // An outage is not the chore's fault, and the chore should be done soon after the outage ends.
      if (!isOutage(error) && !downtime.isFailing()) this.#choreFailures.set(key, failures + 1);
      throw error;
    }
  }

  async #runClock(id: string): Promise<void> {
    const { service, uptime, messenger } = this.parts;
    const match = await runClock(service, id, uptime);
    if (match && !isHunt(match)) await messenger?.announce(match);
  }

  /** Records a failure of the database as an outage, since nobody could move during it either. */
  async #notingOutage<T>(work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (isOutage(error)) this.parts.downtime.databaseFailed();
      throw error;
    }
  }
}

import { type Client, RequestMethod, Routes } from 'discord.js';
import { runClock, waitingClocks } from '../service/clocks.js';
import { type Due, waitingAnnouncements } from '../service/outbox.js';
import { isOutage, type Service } from '../service/service.js';
import { isHunt } from '../service/table.js';
import type { Announcer } from './announcer.js';
import type { Health } from './health.js';
import type { Housekeeping } from './housekeeping.js';
import type { Tasks } from './tasks.js';
import type { Api } from './transport/api.js';

const EVERY = 500;
/** A gap this long between sweeps means that the machine slept or stalled. */
const STALL = 20_000;
/** Enough to keep Discord's 50 requests a second busy, and few enough to leave the database to players. */
const MAX_AT_ONCE = 50;

export interface Sweeping {
  readonly client: Client;
  readonly service: Service;
  readonly announcer: Announcer;
  readonly housekeeping: Housekeeping;
  readonly api: Api;
  readonly health: Health;
  readonly tasks: Tasks;
  /** A process rules only on its own shards' servers, since it cannot know that the others were up. */
  readonly owns: (guildId: string) => boolean;
}

/** Does what has come due in the database: announcements still owed, reminders and deadlines. */
export class Sweeper {
  readonly #inHand = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #sweeping = false;

  constructor(private readonly parts: Sweeping) {}

  start(): void {
    const { tasks, health } = this.parts;
    let last = Date.now();
    this.#timer = setInterval(() => {
      if (Date.now() - last > STALL) health.interrupted();
      last = Date.now();
      if (!this.#sweeping) tasks.start('sweep', () => this.sweep());
    }, EVERY);
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  async sweep(): Promise<void> {
    const { service, announcer, housekeeping } = this.parts;
    housekeeping.runIfDue();
    this.#sweeping = true;
    try {
      for (const due of this.#ours(await this.#watch(waitingAnnouncements(service)))) {
        this.#take(due, () => announcer.tell(due));
      }
      const clocks = this.#ours(await this.#watch(waitingClocks(service)));
      if (clocks.length === 0) return;
      const probed = this.#probe();
      for (const due of clocks) this.#take(due, () => probed.then(() => this.#rule(due)));
    } finally {
      this.#sweeping = false;
    }
  }

  #ours(waiting: readonly Due[]): Due[] {
    const { owns, announcer } = this.parts;
    return waiting
      .filter(({ id, guildId }) => owns(guildId) && !this.#inHand.has(id) && !announcer.isTelling(id))
      .slice(0, Math.max(0, MAX_AT_ONCE - this.#inHand.size));
  }

  #take({ id }: Due, job: () => Promise<unknown>): void {
    this.#inHand.add(id);
    this.parts.tasks.start('attend to a match', () =>
      this.#watch(job()).finally(() => this.#inHand.delete(id)),
    );
  }

  /** A dead gateway can go unnoticed for a minute. Before anyone loses on time, see that Discord answers. */
  async #probe(): Promise<void> {
    await this.parts.api.asBot({ method: RequestMethod.Get, fullRoute: Routes.user() }).catch(() => {});
  }

  async #rule({ id, guildId }: Due): Promise<void> {
    const { client, service, announcer, health } = this.parts;
    const playableSince = client.guilds.cache.get(guildId)?.available ? health.since(guildId) : null;
    const table = await runClock(service, id, playableSince);
    if (table && !isHunt(table)) await announcer.tell(table);
  }

  /** While the database is failing, nobody can move either. */
  async #watch<T>(work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (isOutage(error)) this.parts.health.interrupted();
      throw error;
    }
  }
}

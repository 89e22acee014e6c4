import { waitingAnnouncements } from '../service/outbox.js';
import type { Service } from '../service/service.js';
import type { Announcer } from './announcer.js';
import type { Tasks } from './tasks.js';

/** Enough to keep Discord's 50 requests a second busy, and few enough to leave the database to players. */
const MAX_AT_ONCE = 50;

/** Does what has come due in the database, for the servers of this process's shards. */
export class Sweeper {
  #telling = 0;

  constructor(
    private readonly service: Service,
    private readonly announcer: Announcer,
    private readonly tasks: Tasks,
    private readonly owns: (guildId: string) => boolean,
  ) {}

  async sweep(): Promise<void> {
    const waiting = await waitingAnnouncements(this.service);
    const ours = waiting.filter(({ id, guildId }) => this.owns(guildId) && !this.announcer.isTelling(id));
    for (const due of ours.slice(0, MAX_AT_ONCE - this.#telling)) {
      this.#telling++;
      this.tasks.start('announce', () => this.announcer.tell(due).finally(() => this.#telling--));
    }
  }
}

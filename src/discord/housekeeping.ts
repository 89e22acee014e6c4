import { type Client, Events } from 'discord.js';
import { notePresence, tidyUp } from '../service/guilds.js';
import type { Service } from '../service/service.js';
import { HOUR } from '../service/timing.js';
import type { Tasks } from './tasks.js';

/** Erases a server's data some time after the bot is removed from it. */
export class Housekeeping {
  #nextAt = 0;

  constructor(
    private readonly client: Client,
    private readonly service: Service,
    private readonly tasks: Tasks,
    private readonly owns: (guildId: string) => boolean,
  ) {
    // An outage raises another event, and leaves the server in the cache.
    client.on(Events.GuildDelete, ({ id }) =>
      tasks.start('note a removal', () => notePresence(service, id, false)),
    );
    client.on(Events.GuildCreate, ({ id }) =>
      tasks.start('note a return', () => notePresence(service, id, true)),
    );
  }

  /** Hourly. */
  runIfDue(): void {
    const now = this.service.now().getTime();
    if (now < this.#nextAt) return;
    this.#nextAt = now + HOUR;
    const isPresent = (id: string): boolean | null =>
      this.owns(id) ? this.client.guilds.cache.has(id) : null;
    this.tasks.start('tidy up', () => tidyUp(this.service, isPresent));
  }
}

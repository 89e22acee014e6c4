import { storedBlocks } from '../../store/blocks.js';
import { eraseUnusedNames } from '../../store/erasure.js';
import { dropSubscriptionsOf } from '../../store/subscriptions.js';
import { query, transact } from '../database.js';
import type { Service } from '../service.js';
import { after, MINUTE, SECOND } from '../time.js';
import { withdrawEntrant } from '../tournaments/entering.js';
import { type Announce, leaveEverything } from './leaving.js';

const READ_EVERY = 20 * SECOND;

/** The users and servers that the host has blocked. They are kept in memory, so that asking costs no query. */
export class BlockList {
  #readAt = -Infinity;

  constructor(private readonly service: Service) {}

  get isStale(): boolean {
    return Math.abs(this.service.now().getTime() - this.#readAt) >= READ_EVERY;
  }

  has(id: string | null): boolean {
    return id !== null && this.service.blockedAt.has(id);
  }

  async read(): Promise<void> {
    this.#readAt = this.service.now().getTime();
    const blocks = await query(this.service, storedBlocks);
    this.service.blockedAt.clear();
    for (const { id, blockedAt } of blocks) this.service.blockedAt.set(id, blockedAt);
  }

  /**
   * The chore that follows a block or its lifting. It takes a blocked user out of everything that they are
   * in, which for a server's id is nothing. Returns when it is next due.
   */
  async enforce(id: string, announce: Announce): Promise<Date | null> {
    const { service } = this;
    const startedAt = service.now();
    await this.read();
    const blockedAt = service.blockedAt.get(id);
    if (!blockedAt) return null;
    await leaveEverything(service, id, withdrawEntrant, announce);
    await transact(service, async (db) => {
      await dropSubscriptionsOf(db, id);
      await eraseUnusedNames(db, [id]);
    });
    // Other processes serve the user until they next read the list, so the chore is done again after that.
    const knownToAll = after(blockedAt, MINUTE);
    return startedAt < knownToAll ? knownToAll : null;
  }
}

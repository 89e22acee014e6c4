import { setTimeout as sleep } from 'node:timers/promises';
import { RESTJSONErrorCodes as Code } from 'discord.js';
import { rosterOf } from '../service/captains.js';
import { type Due, LEASE, type Lease, takeLease } from '../service/outbox.js';
import { BusyError, isOutage, type Service } from '../service/service.js';
import type { Table } from '../service/table.js';
import { type Delivered, Delivery, type Origin } from './delivery.js';
import { collapsed } from './messages/log.js';
import type { Tasks } from './tasks.js';
import { hasCode, Unreachable } from './transport/api.js';
import type { Channels } from './transport/channels.js';

/** `later` is anything that will be tried again; `blocked` and `gone` wait for the next move. */
export type Told = 'told' | 'later' | 'blocked' | 'gone';

const RECORD_ATTEMPTS = 60;

/** Tells channels what has been saved: in order, once, and without ever undoing a move. */
export class Announcer {
  readonly #queues = new Map<string, Promise<Told>>();

  constructor(
    private readonly service: Service,
    private readonly channels: Channels,
    private readonly tasks: Tasks,
  ) {}

  isTelling(matchId: string): boolean {
    return this.#queues.has(matchId);
  }

  /** Never throws: whatever fails stays in the database for the next sweep. */
  async tell(match: Table | Due, origin: Origin | null = null): Promise<Told> {
    const turn = Promise.resolve(this.#queues.get(match.id))
      .then(() => this.#tell(match, origin))
      .catch((err: unknown): Told => {
        this.service.log.error({ err, matchId: match.id }, 'could not announce');
        return 'later';
      });
    this.#queues.set(match.id, turn);
    const told = await turn;
    if (this.#queues.get(match.id) === turn) this.#queues.delete(match.id);
    return told;
  }

  async #tell(match: Table | Due, origin: Origin | null): Promise<Told> {
    const lease = await takeLease(this.service, match);
    if (!lease) return 'later';
    const { table } = lease;
    // If a renewal fails the lease runs out, which at worst repeats a report.
    const heartbeat = setInterval(() => lease.renew().catch(() => {}), LEASE / 4);
    let delivered: Delivered;
    try {
      const roster = await rosterOf(this.service, table.captains);
      delivered = await new Delivery(this.channels, lease, roster, origin).run();
    } catch (err) {
      clearInterval(heartbeat);
      return await this.#fail(lease, err);
    }
    await this.#record(lease, delivered).finally(() => clearInterval(heartbeat));

    const { posted: old } = table;
    if (old && old.messageId !== delivered.posted.messageId) {
      const line = collapsed(table, old, delivered.posted.channelId);
      this.tasks.start('collapse a report', () => this.channels.retire(old, line));
    }
    return 'told';
  }

  /** Persists, since a report that was sent and not recorded would be sent again. */
  async #record(lease: Lease, { posted, channelId }: Delivered): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await lease.told(posted, channelId);
      } catch (error) {
        if (!isPassing(error) || attempt === RECORD_ATTEMPTS) throw error;
        await sleep(Math.min(100 * attempt, 1000));
      }
    }
  }

  async #fail(lease: Lease, err: unknown): Promise<Told> {
    const passing = isPassing(err);
    this.service.log.warn({ err, matchId: lease.table.id, willRetry: passing }, 'could not post a report');
    await lease.failed(passing);
    if (passing) return 'later';
    return hasCode(err, Code.UnknownChannel, Code.UnknownGuild) ? 'gone' : 'blocked';
  }
}

function isPassing(error: unknown): boolean {
  return error instanceof Unreachable || error instanceof BusyError || isOutage(error);
}

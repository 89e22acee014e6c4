import { setTimeout as sleep } from 'node:timers/promises';
import { RESTJSONErrorCodes as Code } from 'discord.js';
import { rosterOf } from '../service/captains.js';
import { type Due, LEASE, type Lease, takeLease } from '../service/outbox.js';
import { BusyError, isOutage, type Service } from '../service/service.js';
import type { Table } from '../service/table.js';
import { type Delivered, Delivery, type Origin } from './delivery.js';
import type { DmBoards } from './dm-boards.js';
import { Lanes } from './lanes.js';
import { collapsed } from './messages/log.js';
import type { Tasks } from './tasks.js';
import { hasCode, Unreachable } from './transport/api.js';
import type { Channels } from './transport/channels.js';

/** `later` is anything that will be tried again; the other failures wait for the next move. */
export type Told = 'told' | 'later' | 'blocked' | 'gone' | 'refused';

const RECORD_ATTEMPTS = 60;

/** Tells channels what has been saved: in order, once, and without ever undoing a move. */
export class Announcer {
  readonly #lanes = new Lanes();

  constructor(
    private readonly service: Service,
    private readonly channels: Channels,
    private readonly dms: DmBoards,
    private readonly tasks: Tasks,
  ) {}

  isTelling(matchId: string): boolean {
    return this.#lanes.isBusy(matchId);
  }

  /** Never throws: whatever fails stays in the database for the next sweep. */
  tell(match: Table | Due, origin: Origin | null = null): Promise<Told> {
    return this.#lanes
      .run(match.id, () => this.#tell(match, origin))
      .catch((err: unknown): Told => {
        this.service.log.error({ err, matchId: match.id }, 'could not announce');
        return 'later';
      });
  }

  async #tell(match: Table | Due, origin: Origin | null): Promise<Told> {
    const lease = await takeLease(this.service, match);
    if (!lease) return 'later';
    const { table } = lease;
    const heartbeat = keepRenewing(lease);
    const roster = await rosterOf(this.service, table.captains);
    let delivered: Delivered;
    try {
      delivered = await new Delivery(this.service, this.channels, lease, roster, origin).run();
    } catch (err) {
      clearInterval(heartbeat);
      const told = await this.#fail(lease, err);
      if (told !== 'later') this.dms.refresh(table, roster, origin?.call);
      return told;
    }
    await this.#record(lease, delivered).finally(() => clearInterval(heartbeat));
    this.dms.refresh(table, roster, origin?.call);

    const { posted } = delivered;
    for (const old of [table.posted, table.posted?.spared]) {
      if (!old || old.messageId === posted.messageId || old.messageId === posted.spared?.messageId) continue;
      const line = collapsed(table, old, posted.channelId);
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
    if (hasCode(err, Code.UnknownChannel, Code.UnknownGuild)) return 'gone';
    return hasCode(err, Code.MissingAccess, Code.MissingPermissions) ? 'blocked' : 'refused';
  }
}

/** One renewal at a time, so that a slow database is not given ever more to do. */
function keepRenewing(lease: Lease): NodeJS.Timeout {
  let renewing = false;
  return setInterval(async () => {
    if (renewing) return;
    renewing = true;
    // If it fails the lease runs out, which at worst repeats a report.
    await lease.renew().catch(() => {});
    renewing = false;
  }, LEASE / 4);
}

function isPassing(error: unknown): boolean {
  return error instanceof Unreachable || error instanceof BusyError || isOutage(error);
}

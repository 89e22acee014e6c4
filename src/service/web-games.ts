import type { Cell } from '../game/cell.js';
import { makeRules, NUMBERED_LIMITS, type RulesOptions } from '../game/custom-rules.js';
import type { Shot } from '../game/match.js';
import { ok, type Result, refuse } from '../game/result.js';
import { Queue } from '../store/database/queue.js';
import { bestSummaries, deleteLapsedWebGames, type Summary } from '../store/summaries.js';
import { runClock, waitingClocks } from './clocks.js';
import { openHunt } from './hunts.js';
import { findTable } from './lookup.js';
import { fire } from './moves.js';
import type { AnyRefusal, Caller, Outcome, Service, Venue } from './service.js';
import type { Table } from './table.js';

export type { Summary };

export type WebGameOptions = Omit<RulesOptions, 'mode'> & { readonly seed?: number | undefined };

export interface Fired {
  readonly table: Table;
  readonly shot: Shot;
  /** Whether `shot` is an earlier one at the same cell, and nothing has changed. */
  readonly repeated: boolean;
}

/** Whoever knows a game's id is its captain. */
const ANYONE: Caller = { id: 'web', name: 'web', requestId: null };
const NOWHERE: Venue = { guildId: '', channelId: '' };
const MAX_WAITING_SHOTS = 2000;
/** A web game's id. Nothing else is worth a query, and PostgreSQL fails on some text. */
const ID = /^[\w-]+$/;

/** Solo hunts that belong to no server and no user. No other match can be reached through this. */
export class WebGames {
  // Programs fire in bursts. Left to race, each shot would be retried once for every shot ahead of it.
  readonly #shots = new Queue(1, MAX_WAITING_SHOTS);

  constructor(private readonly service: Service) {}

  async open({ seed, ...options }: WebGameOptions): Promise<Outcome> {
    const rules = makeRules({ ...options, mode: 'solo' }, NUMBERED_LIMITS);
    if (!rules.ok) return rules;
    return openHunt(this.service, ANYONE, 'web', NOWHERE, { rules: rules.value, seed }, async () => null);
  }

  /** A lapsed game is not found, since its view would show a fleet that nobody sank. */
  async find(id: string): Promise<Outcome> {
    const table = ID.test(id) ? await findTable(this.service, id) : null;
    const found = table?.kind === 'web' && (table.phase !== 'over' || table.spectate().ending?.winner === 0);
    return found ? ok(table) : refuse({ code: 'no-such-match' });
  }

  fire(id: string, cell: Cell): Promise<Result<Fired, AnyRefusal>> {
    return this.#shots.add(async () => {
      const found = await this.find(id);
      if (!found.ok) return found;
      const fired = await fire(this.service, ANYONE, found.value, [cell]);
      if (fired.ok) return ok({ table: fired.value, shot: lastShot(fired.value), repeated: false });
      const { refusal } = fired;
      return refusal.code === 'already-fired'
        ? ok({ table: found.value, shot: refusal.earlier, repeated: true })
        : fired;
    });
  }

  summaries(take: number, standardFirst: boolean): Promise<Summary[]> {
    return this.service.database.run((tables) => bestSummaries(tables, take, standardFirst));
  }

  async deleteAbandoned(): Promise<void> {
    const { service } = this;
    for (const { id, guildId } of await waitingClocks(service)) {
      if (guildId === NOWHERE.guildId) await runClock(service, id, null);
    }
    await service.database.run(deleteLapsedWebGames);
  }
}

function lastShot(table: Table): Shot {
  const shot = table.spectate().volleys.at(-1)?.shots[0];
  if (!shot) throw new RangeError('No shot has been fired');
  return shot;
}

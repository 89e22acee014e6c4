import type { Cell } from '../../game/cell.js';
import { makeRules, NUMBERED_LIMITS, type RulesOptions } from '../../game/custom-rules.js';
import type { Shot } from '../../game/match.js';
import { ok, type Result, refuse } from '../../game/result.js';
import { bestWebResults, type WebResult } from '../../store/results.js';
import { query } from '../database.js';
import type { MatchHandle } from '../handle.js';
import { KeyedQueue } from '../keyed-queue.js';
import type { AnyRefusal, Changed } from '../refusal.js';
import { createService, type Service, type ServiceParts } from '../service.js';
import { change } from './change.js';
import { openHunt } from './hunts.js';
import { findMatch } from './lookup.js';

export type { WebResult };

export type WebGameOptions = Omit<RulesOptions, 'mode'> & { readonly seed?: number | undefined };

export type WebRefusal = AnyRefusal | { readonly code: 'queue-full'; readonly max: number };

export interface Fired {
  readonly game: MatchHandle;
  readonly shot: Shot;
  /** Whether `shot` is an earlier one at the same cell, and nothing has changed. */
  readonly repeated: boolean;
}

/** How many shots may wait for one game. It is enough to fire at all of a standard grid at once. */
export const MAX_WAITING_SHOTS = 128;

/** Solo hunts that belong to no server and no user. No other match can be reached through this. */
export class WebGames {
  readonly service: Service;
  // Programs fire in bursts. Left to race, each shot would be retried once for every shot ahead of it.
  readonly #shots = new KeyedQueue();

  constructor(parts: ServiceParts) {
    this.service = createService(parts);
  }

  async open({ seed, ...options }: WebGameOptions): Promise<Changed> {
    const rules = makeRules({ ...options, mode: 'solo' }, NUMBERED_LIMITS);
    if (!rules.ok) return rules;
    return openHunt(this.service, null, { kind: 'web' }, { rules: rules.value, seed }, async () => null);
  }

  /** A lapsed game is not found, since its view would show a fleet that nobody sank. */
  async find(id: string): Promise<Changed> {
    const game = await findMatch(this.service, id);
    const found = game?.kind === 'web' && (game.phase !== 'over' || game.spectate().ending?.winner === 0);
    return found ? ok(game) : refuse({ code: 'no-such-match' });
  }

  async fire(id: string, cell: Cell): Promise<Result<Fired, WebRefusal>> {
    if (this.#shots.lengthOf(id) >= MAX_WAITING_SHOTS)
      return refuse({ code: 'queue-full', max: MAX_WAITING_SHOTS });
    return this.#shots.run(id, async () => {
      const found = await this.find(id);
      if (!found.ok) return found;
      const fired = await change(this.service, found.value, null, () =>
        ok({ actions: [{ type: 'fire', seat: 0, cells: [cell] }] }),
      );
      if (fired.ok) return ok({ game: fired.value, shot: lastShot(fired.value), repeated: false });
      const { refusal } = fired;
      return refusal.code === 'already-fired'
        ? ok({ game: found.value, shot: refusal.earlier, repeated: true })
        : fired;
    });
  }

  summaries(take: number, standardFirst = false): Promise<WebResult[]> {
    return query(this.service, (db) => bestWebResults(db, take, standardFirst));
  }
}

function lastShot(game: MatchHandle): Shot {
  const shot = game.spectate().volleys.at(-1)?.shots[0];
  if (!shot) throw new RangeError('No shot has been fired');
  return shot;
}

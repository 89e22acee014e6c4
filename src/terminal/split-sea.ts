import { type Action, apply } from '../game/engine.js';
import { fire } from '../game/firing.js';
import { newMatch, type Volley } from '../game/match.js';
import { type Random, secureRandom, seededRandom } from '../game/random.js';
import type { Refusal } from '../game/refusal.js';
import type { Result } from '../game/result.js';
import { bySeat, other, SEATS, type Seat } from '../game/seat.js';
import type { Vessel } from '../game/vessel.js';
import { advance, type View, view } from '../game/view.js';
import { Problem } from '../host/problem.js';
import { STRATEGIES, type Strategy, strategyNamed } from '../strategy/index.js';
import { OPTIONS, SPLIT_SEA } from '../words/terminal.js';
import {
  type Battlefield,
  berthsOf,
  fieldLines,
  fromBottom,
  idAt,
  newBattlefield,
  withShip,
} from './battlefield.js';
import { checkedSeed } from './options.js';
import type { Write } from './screen.js';

export interface SplitSeaOptions {
  /** Fires for both players: a strategy, or the name of one of ours. By default, `random`. */
  readonly strategy?: Strategy | string | undefined;
  readonly seed?: number | undefined;
  /** By default, `console.log`. */
  readonly write?: Write | undefined;
}

/** Two fleets on the halves of one grid. A call that is refused throws, and changes nothing. */
export class SplitSea {
  readonly #strategy: Strategy;
  readonly #random: Random;
  readonly #write: Write;
  #field: Battlefield | null = null;
  #played = false;

  constructor({ strategy = 'random', seed, write = console.log }: SplitSeaOptions = {}) {
    const chosen = typeof strategy === 'string' ? strategyNamed(strategy.toLowerCase()) : strategy;
    const names = STRATEGIES.map(({ name }) => name);
    if (!chosen) throw new Problem(OPTIONS.oneOf('strategy', names));
    const fixed = checkedSeed(seed);
    this.#strategy = chosen;
    this.#random = fixed === null ? secureRandom : seededRandom(fixed);
    this.#write = write;
  }

  /** PlayerA owns x < n / 2, and PlayerB the rest. The origin is at the bottom left. */
  initGame(n: number): void {
    if (this.#field && !this.#played) throw new Problem(SPLIT_SEA.alreadySetUp);
    this.#field = newBattlefield(n);
    this.#played = false;
  }

  /** Gives each player a square of `size` cells a side, centred on the grid lines at their x and y. */
  addShip(id: string, size: number, xA: number, yA: number, xB: number, yB: number): void {
    this.#field = withShip(this.#unplayedField(), id, size, [
      { x: xA, y: yA },
      { x: xB, y: yB },
    ]);
  }

  viewBattleField(): void {
    if (!this.#field) throw new Problem(SPLIT_SEA.noGame);
    for (const line of fieldLines(this.#field)) this.#write(line);
  }

  /** Plays to the end, and answers with the winner. */
  startGame(): 'PlayerA' | 'PlayerB' {
    const field = this.#unplayedField();
    if (field.ships.length === 0) throw new Problem(SPLIT_SEA.noShips);
    const launches = SEATS.flatMap((seat): Action[] => [
      { type: 'place', seat, berths: berthsOf(field, seat) },
      { type: 'ready', seat },
    ]);
    const { match } = this.#allowed(apply(newMatch(field.rules), { type: 'accept' }, ...launches));
    // A game can run to 10,000 shots, so the view is carried forward rather than made afresh for each.
    let seen = view(match, 'spectator');
    for (;;) {
      const seat = seen.turn;
      const cells = this.#strategy.aim(ownView(seen, seat, match.fleets[seat]), this.#random);
      for (const event of this.#allowed(fire(seen, seat, match.fleets[other(seat)], { cells }))) {
        if (event.type === 'fired') {
          seen = advance(seen, event.volley);
          this.#report(field, event.volley);
        } else if (event.type === 'ended') {
          this.#played = true;
          this.#write(SPLIT_SEA.wins(seat));
          return SPLIT_SEA.player(seat);
        }
      }
    }
  }

  #unplayedField(): Battlefield {
    if (!this.#field) throw new Problem(SPLIT_SEA.noGame);
    if (this.#played) throw new Problem(SPLIT_SEA.over);
    return this.#field;
  }

  #allowed<T>(move: Result<T, Refusal>): T {
    if (!move.ok) throw new Problem(SPLIT_SEA.badStrategy(this.#strategy.name, move.refusal.code));
    return move.value;
  }

  #report(field: Battlefield, { seat, shots }: Volley): void {
    for (const { cell, outcome } of shots) {
      const id = outcome === 'sunk' ? idAt(field, other(seat), cell) : undefined;
      const result = id === undefined ? SPLIT_SEA.miss : SPLIT_SEA.hit(other(seat), id);
      this.#write(SPLIT_SEA.missile(seat, fromBottom(field, cell), result));
    }
  }
}

/** With lists of its own, since a strategy may sort or empty what it is given. */
function ownView(seen: View<'spectator'>, viewer: Seat, fleet: readonly Vessel[]): View<Seat> {
  const grids = bySeat((seat) => {
    const grid = seen.grids[seat];
    return {
      ...grid,
      shots: grid.shots.slice(),
      wrecks: grid.wrecks.slice(),
      vessels: seat === viewer ? fleet : [],
    };
  });
  return { ...seen, viewer, grids };
}

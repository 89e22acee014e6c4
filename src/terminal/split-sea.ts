import { type Action, apply, type Step } from '../game/engine.js';
import { type Match, newMatch, turnOf, type Volley } from '../game/match.js';
import { type Random, secureRandom, seededRandom } from '../game/random.js';
import { other, SEATS } from '../game/seat.js';
import { view } from '../game/view.js';
import { Problem } from '../host/problem.js';
import { nextActions, STRATEGIES, type Strategy, strategyNamed } from '../strategy/index.js';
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
    if (!chosen)
      throw new Problem(
        OPTIONS.oneOf(
          'strategy',
          STRATEGIES.map(({ name }) => name),
        ),
      );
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
    let { match } = this.#step(newMatch(field.rules), [{ type: 'accept' }, ...launches]);
    for (;;) {
      const seat = turnOf(match);
      const step = this.#step(match, nextActions(this.#strategy, view(match, seat), this.#random));
      match = step.match;
      for (const event of step.events) if (event.type === 'fired') this.#report(field, event.volley);
      if (match.ending) {
        this.#played = true;
        this.#write(SPLIT_SEA.wins(seat));
        return SPLIT_SEA.player(seat);
      }
    }
  }

  #unplayedField(): Battlefield {
    if (!this.#field) throw new Problem(SPLIT_SEA.noGame);
    if (this.#played) throw new Problem(SPLIT_SEA.over);
    return this.#field;
  }

  #step(match: Match, actions: readonly Action[]): Step {
    const step = apply(match, ...actions);
    if (!step.ok) throw new Problem(SPLIT_SEA.badStrategy(this.#strategy.name, step.refusal.code));
    return step.value;
  }

  #report(field: Battlefield, { seat, shots }: Volley): void {
    for (const { cell, outcome } of shots) {
      const id = outcome === 'sunk' ? idAt(field, other(seat), cell) : undefined;
      const result = id === undefined ? SPLIT_SEA.miss : SPLIT_SEA.hit(other(seat), id);
      this.#write(SPLIT_SEA.missile(seat, fromBottom(field, cell), result));
    }
  }
}

import { suitedRules } from '../game/custom-rules.js';
import { replay } from '../game/engine.js';
import { DUEL_MODES, type DuelMode } from '../game/rules.js';
import { Problem } from '../host/problem.js';
import { LEVELS, type Level, type Strategy } from '../strategy/index.js';
import { explain } from '../words/game.js';
import { OPTIONS } from '../words/terminal.js';
import { HotSeat } from './hot-seat.js';
import { checkedSeed, oneOf } from './options.js';
import { type Game, loadGame } from './saved-game.js';
import { openTerminal, type Read, scriptedScreen, type Write } from './screen.js';

interface NewGameOptions {
  readonly mode?: DuelMode | undefined;
  readonly size?: number | undefined;
  readonly fleet?: readonly number[] | undefined;
  readonly touching?: boolean | undefined;
  /** Plays as Captain 2. */
  readonly computer?: Level | Strategy | undefined;
  /** Fixes random fleets and the computer's moves. */
  readonly seed?: number | undefined;
}

export interface HarborClashOptions extends NewGameOptions {
  /** A file written by `save`, in place of the options of a new game. A `Strategy` must be given again. */
  readonly load?: string | undefined;
  /** By default, standard input. */
  readonly read?: Read | undefined;
  /** By default, `console.log`. */
  readonly write?: Write | undefined;
}

/** The hot-seat game. The constructor throws if the options or the saved game will not do. */
export class HarborClash {
  #game: Game;
  readonly #read: Read | undefined;
  readonly #write: Write;

  constructor({ load, read, write = console.log, ...options }: HarborClashOptions = {}) {
    const own = ownStrategy(options.computer);
    if (load !== undefined && Object.values(options).some((value) => value !== undefined && value !== own)) {
      throw new Problem(OPTIONS.loadAlone);
    }
    this.#game = load === undefined ? newGame(options) : loadGame(load, own);
    this.#read = read;
    this.#write = write;
  }

  /**
   * Resolves to the winning captain, or to null if the input ends first. It rejects if a strategy fails.
   * After either, another call plays on.
   */
  async play(): Promise<1 | 2 | null> {
    const screen = this.#read ? scriptedScreen(this.#read, this.#write) : openTerminal(this.#write);
    const hotSeat = new HotSeat(this.#game, screen);
    try {
      const winner = await hotSeat.play();
      return winner === null ? null : ([1, 2] as const)[winner];
    } finally {
      this.#game = hotSeat.game;
      screen.close();
    }
  }
}

function newGame({ mode = 'harbor', computer, seed, ...overrides }: NewGameOptions): Game {
  const rules = suitedRules({ ...overrides, mode: oneOf('mode', DUEL_MODES, mode) });
  if (!rules.ok) throw new Problem(explain(rules.refusal));
  return {
    match: replay(rules.value, [{ type: 'accepted' }]),
    computer: typeof computer === 'string' ? oneOf('computer', LEVELS, computer) : (computer ?? null),
    seed: checkedSeed(seed),
  };
}

function ownStrategy(computer: NewGameOptions['computer']): Strategy | undefined {
  if (computer === undefined || typeof computer === 'string') return undefined;
  if (typeof computer?.name === 'string' && typeof computer.aim === 'function') return computer;
  throw new Problem(OPTIONS.badComputer(LEVELS));
}

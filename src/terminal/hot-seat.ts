import { homedir } from 'node:os';
import { z } from 'zod';
import { exampleBerth } from '../game/berths.js';
import { type Action, apply } from '../game/engine.js';
import { turnOf } from '../game/match.js';
import { parseOrder, parsePlacement } from '../game/notation.js';
import { type Random, secureRandom, seededRandom } from '../game/random.js';
import type { Refusal } from '../game/refusal.js';
import { ok, type Result } from '../game/result.js';
import type { Seat } from '../game/seat.js';
import { lengthsLeft } from '../game/vessel.js';
import { affordable, type View, view, volleySize } from '../game/view.js';
import { messageOf } from '../host/errors.js';
import { Problem } from '../host/problem.js';
import { tidy } from '../host/text.js';
import { type Level, nextActions, type Strategy, strategyNamed } from '../strategy/index.js';
import { explain, reason } from '../words/game.js';
import { HOT_SEAT, STRATEGY } from '../words/terminal.js';
import { battleLines, finalLines, fleetLines } from './boards.js';
import { type Game, saveGame } from './saved-game.js';
import type { Screen } from './screen.js';

const HELP = /^(\W*help\W*|\?+)$/i;
const QUIT = /^\W*(quit|exit)\W*$/i;

// A strategy may be plain JavaScript, and the engine trusts the types of what it is given.
const CELL = z.object({ x: z.number(), y: z.number() });
const CELLS = z.array(CELL);
const BERTHS = z.array(CELL.extend({ length: z.number(), direction: z.enum(['H', 'V']) }));

function isMalformed(action: Action): boolean {
  if (action.type === 'place') return !BERTHS.safeParse(action.berths).success;
  return action.type === 'fire' && !CELLS.safeParse(action.cells).success;
}

/** Unwinds the game from whichever prompt it was waiting at. */
class EndOfInput extends Error {}

/** One stretch of hot-seat play, from a new or saved game to its end or the end of input. */
export class HotSeat {
  /** Whose secrets the screen may hold. */
  #seated: Seat | null = null;

  constructor(
    public game: Game,
    private readonly screen: Screen,
  ) {}

  /** The winner, or null if the input ended or a captain quit first. */
  async play(): Promise<Seat | null> {
    try {
      while (!this.game.match.ending) await this.#takeTurn();
    } catch (error) {
      if (!(error instanceof EndOfInput)) throw error;
      this.#say(HOT_SEAT.left);
      return null;
    }
    const { match, computer } = this.game;
    const winner = match.ending?.winner ?? null;
    if (winner === null) return null;
    if (computer && winner === 1) this.#reportIncoming(view(match, 0));
    this.#say(...finalLines(view(match, 'spectator'), this.screen), HOT_SEAT.wins(winner));
    return winner;
  }

  async #takeTurn(): Promise<void> {
    const { match, computer } = this.game;
    const seat = match.phase === 'battle' ? turnOf(match) : match.ready[0] ? 1 : 0;
    if (seat === 1 && computer) return this.#moveFor(pilotOf(computer), seat);
    await this.#handTo(seat);
    return match.phase === 'battle' ? this.#fire(seat) : this.#place(seat);
  }

  #moveFor(pilot: Strategy, seat: Seat): void {
    let actions: Action[];
    try {
      // A view shares its lists with the match, so a strategy that sorts or empties one is given a copy.
      actions = nextActions(pilot, structuredClone(view(this.game.match, seat)), this.#random(seat));
    } catch (cause) {
      throw new Problem(STRATEGY.threw(pilot.name, messageOf(cause)), { cause });
    }
    if (actions.some(isMalformed)) throw new Problem(STRATEGY.malformed(pilot.name));
    const refusal = this.#apply(ok(actions));
    if (refusal) throw new Problem(STRATEGY.illegal(pilot.name, reason(refusal)), { cause: refusal });
  }

  async #handTo(seat: Seat): Promise<void> {
    const previous = this.#seated;
    this.#seated = seat;
    const { match, computer } = this.game;
    if (seat !== previous && this.screen.attended && !computer) {
      if (previous !== null) await this.#ask(HOT_SEAT.passOn(seat), true);
      this.screen.clear();
      await this.#ask(HOT_SEAT.takeOver(seat), true);
    }
    if (previous === null || match.phase === 'placement') this.#say(...HOT_SEAT.rules(match.rules));
    if (previous === null && computer) this.#say(HOT_SEAT.computer(pilotOf(computer).name));
  }

  async #place(seat: Seat): Promise<void> {
    const { rules } = this.game.match;
    const left = (): number[] => lengthsLeft(rules, this.game.match.fleets[seat]);
    const showFleet = (): void => this.#say(...fleetLines(view(this.game.match, seat), this.screen));
    const actionsIn = (text: string): Result<Action[], Refusal> => {
      if (/^undo\W*$/i.test(text)) return ok([{ type: 'undo', seat }]);
      const placement = parsePlacement(text, rules, this.game.match.fleets[seat]);
      if (!placement.ok) return placement;
      if (placement.value === 'clear') return ok([{ type: 'clear', seat }]);
      if (placement.value === 'random') return ok([{ type: 'fill', seat, random: this.#random(seat) }]);
      return ok([{ type: 'put', seat, berths: placement.value }]);
    };

    this.#say(HOT_SEAT.howToPlace(rules, exampleBerth(rules, seat, this.game.match.fleets[seat])));
    showFleet();
    while (left().length > 0) {
      await this.#askForMove(HOT_SEAT.place(seat, left()), actionsIn);
      showFleet();
    }
    this.#apply(ok([{ type: 'ready', seat }]));
  }

  async #fire(seat: Seat): Promise<void> {
    const seen = view(this.game.match, seat);
    this.#say(...battleLines(seen, this.screen));
    this.#reportIncoming(seen);
    if (volleySize(seen) > 1) this.#say(HOT_SEAT.volley(volleySize(seen)));
    const weapons = affordable(seen, seat);
    if (weapons.length > 0) this.#say(HOT_SEAT.armed(weapons));
    await this.#askForMove(HOT_SEAT.fire(seat), (text) => {
      const order = parseOrder(text, seen.rules);
      return order.ok ? ok([{ type: 'fire', seat, ...order.value }]) : order;
    });
    const fired = this.game.match.volleys.slice(-1);
    this.#say(...fired.flatMap((volley) => HOT_SEAT.results(seen.rules, volley)));
  }

  #reportIncoming({ viewer, rules, volleys }: View<Seat>): void {
    const sinceOwn = volleys.slice(volleys.findLastIndex(({ seat }) => seat === viewer) + 1);
    this.#say(...sinceOwn.flatMap((volley) => HOT_SEAT.incoming(rules, volley)));
  }

  async #askForMove(prompt: string, actionsIn: (text: string) => Result<Action[], Refusal>): Promise<void> {
    for (;;) {
      const refusal = this.#apply(actionsIn(await this.#ask(prompt)));
      if (!refusal) return;
      this.#say(...explain(refusal).split('\n'));
    }
  }

  async #ask(prompt: string, mayBeBlank = false): Promise<string> {
    for (;;) {
      const line = await this.screen.read(prompt);
      if (line === null || line === undefined) throw new EndOfInput();
      const text = tidy(line);
      if (/^save(\s|$)/i.test(text)) this.#save(tidy(text.slice('save'.length)));
      else if (QUIT.test(text)) throw new EndOfInput();
      else if (HELP.test(text)) this.#say(...this.#help());
      else if (text !== '' || mayBeBlank) return text;
    }
  }

  #help(): string[] {
    const { rules, phase } = this.game.match;
    const seat = this.#seated ?? 0;
    // Help can be asked for between captains, so its example must not hint at a fleet.
    const example = exampleBerth(rules, seat, []);
    const moves =
      phase === 'battle' ? HOT_SEAT.firingHelp(rules, seat) : HOT_SEAT.placingHelp(rules, example);
    return [...HOT_SEAT.rules(rules), ...moves, ...HOT_SEAT.promptHelp];
  }

  #save(name: string): void {
    // No shell has expanded a ~ that was typed at our prompt.
    const path = name.replace(/^~(?=[/\\])/, homedir);
    try {
      if (path === '') throw new Problem(HOT_SEAT.saveWhere);
      saveGame(path, this.game);
      this.#say(HOT_SEAT.saved(path));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.#say(error.message);
    }
  }

  #apply(actions: Result<Action[], Refusal>): Refusal | null {
    const step = actions.ok ? apply(this.game.match, ...actions.value) : actions;
    if (!step.ok) return step.refusal;
    this.game = { ...this.game, match: step.value.match };
    return null;
  }

  /** Each move has a generator of its own, so a seeded game goes the same way after a save. */
  #random(seat: Seat): Random {
    const { seed, match } = this.game;
    if (seed === null) return secureRandom;
    const move = match.phase === 'battle' ? 2 + match.volleys.length : seat;
    return seededRandom(seededRandom(seed)(2 ** 32) * 2 ** 16 + move);
  }

  #say(...lines: string[]): void {
    for (const line of lines) this.screen.write(line);
  }
}

function pilotOf(computer: Level | Strategy): Strategy {
  return typeof computer === 'string' ? strategyNamed(computer) : computer;
}

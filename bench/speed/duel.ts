import type { Answer, Message } from '../../sandbox/stand-in.js';
import { cellName, columnName } from '../../src/game/cell.js';
import type { Match } from '../../src/game/match.js';
import { PRESETS } from '../../src/game/rules.js';
import { SEATS } from '../../src/game/seat.js';
import { battle } from '../battles.js';
import { type Board, FLOOR, type Pair, Rig } from './rig.js';

/** `/fire E6` is one interaction. Tapping E and then E6 is two. */
export const INPUTS = ['typed', 'tapped'] as const;
export type Input = (typeof INPUTS)[number];

const SCRIPTS = Array.from({ length: 16 }, (_, seed) => battle(PRESETS.classic, seed));

/** An interaction that was not acknowledged within Discord's three seconds. */
export class Late extends Error {}

/** A Classic match whose fleets and shots are settled beforehand, so that every program gets the same. */
export class Duel {
  #fired = 0;

  static async open(rig: Rig, pair: Pair, seed: number): Promise<Duel> {
    const script = SCRIPTS[seed % SCRIPTS.length] ?? [];
    const { channel, captains } = pair;
    const [first, second] = captains;
    if (rig.program === FLOOR) {
      await first.command(channel, 'fire', { cell: 'A1' });
      return new Duel(rig, pair, script, await rig.boardIn(channel));
    }
    await first.command(channel, 'challenge', { opponent: second, mode: 'classic' });
    const card = await rig.discord.until(() => channel.messages.find((it) => it.labels.includes('Accept')));
    await second.press(card, 'Accept');
    for (const seat of SEATS) {
      const ships = script[0]?.fleets[seat].map((it) => `${cellName(it)} ${it.length} ${it.direction}`);
      await captains[seat].command(channel, 'place', { ships: String(ships), ready: true });
    }
    const board = await rig.boardIn(channel);
    if (Rig.dismisses) for (const message of channel.messages) if (message.ephemeral) message.delete();
    return new Duel(rig, pair, script, board);
  }

  private constructor(
    private readonly rig: Rig,
    readonly pair: Pair,
    private readonly script: readonly Match[],
    private board: Board,
  ) {}

  get shotsLeft(): number {
    return this.script.length - 1 - this.#fired;
  }

  /** Passes over some shots, and answers with the state that the database must then hold. */
  skip(shots: number): Match {
    this.#fired += shots;
    const match = this.script[this.#fired];
    if (!match) throw new Error('The match is over.');
    return match;
  }

  /** Answers with the milliseconds from the interaction that fires to its report. */
  async shoot(input: Input): Promise<number> {
    const volley = this.script.at(-1)?.volleys[this.#fired++];
    const cell = volley?.shots[0]?.cell;
    if (!cell) throw new Error('The match is over.');
    const { channel, captains } = this.pair;
    const captain = captains[volley.seat];
    if (input === 'tapped') taken(await captain.press(this.board.message, columnName(cell.x)));

    const start = performance.now();
    const answer = await (input === 'tapped'
      ? captain.press(this.board.message, cellName(cell))
      : captain.command(channel, 'fire', { cell: cellName(cell) }));
    taken(answer);
    this.board = await this.rig.boardIn(channel, this.board);
    return performance.now() - start;
  }

  /** Answers with the number of shots. */
  async playOut(input: Input): Promise<number> {
    const shots = this.shotsLeft;
    for (let shot = 0; shot < shots; shot++) await this.shoot(input);
    return shots;
  }
}

/** The bot was overloaded, and said so instead of acting. */
export class TurnedAway extends Error {}

function taken({ kind, text }: Answer): void {
  if (kind === 'unanswered') throw new Late();
  if (text.includes('too busy')) throw new TurnedAway();
}

export function shown({ kind, message }: Answer): Message {
  if (!message) throw kind === 'unanswered' ? new Late() : new Error(`The answer was ${kind}.`);
  return message;
}

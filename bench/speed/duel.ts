import type { Answer, Message, User } from '../../sandbox/stand-in.js';
import { cellName, columnName } from '../../src/game/cell.js';
import type { Match } from '../../src/game/match.js';
import type { Random } from '../../src/game/random.js';
import { PRESETS } from '../../src/game/rules.js';
import { SEATS } from '../../src/game/seat.js';
import { battle, battleOf } from '../battles.js';
import { type Board, FLOOR, type Pair, Rig } from './rig.js';

/** `/fire E6` is one interaction. Tapping E and then E6 is two, on the public board or on a private one. */
export const INPUTS = ['typed', 'tapped'] as const;
export type Input = (typeof INPUTS)[number] | 'private';

const SEEDS = Array.from({ length: 16 }, (_, seed) => seed);
const SCRIPTS = {
  classic: SEEDS.map((seed) => battle(PRESETS.classic, seed)),
  harbor: SEEDS.map((seed) => battleOf('captain', PRESETS.harbor, seed)),
  arsenal: SEEDS.map((seed) => battleOf('captain', PRESETS.arsenal, seed)),
};
export type Mode = keyof typeof SCRIPTS;

/** An interaction that was not acknowledged within Discord's three seconds. */
export class Late extends Error {}

/** A match whose fleets and shots are settled beforehand, so that every program gets the same. */
export class Duel {
  private readonly script: readonly Match[];
  #fired = 0;
  #board: Board | undefined;
  readonly #privateBoards = new Map<User, Message>();

  /** Challenges, accepts and places. */
  static async open(rig: Rig, pair: Pair, seed: number, mode: Mode = 'classic'): Promise<Duel> {
    const duel = new Duel(rig, pair, seed, mode);
    const { channel, captains } = pair;
    await (rig.program === FLOOR ? captains[0].command(channel, 'fire', { cell: 'A1' }) : duel.#setUp());
    duel.#board = await rig.boardIn(channel);
    if (Rig.dismisses) for (const message of channel.messages) if (message.ephemeral) message.delete();
    return duel;
  }

  constructor(
    private readonly rig: Rig,
    readonly pair: Pair,
    seed: number,
    private readonly mode: Mode = 'classic',
  ) {
    this.script = SCRIPTS[mode][seed % SEEDS.length] ?? [];
  }

  async #setUp(): Promise<void> {
    const { channel, captains } = this.pair;
    const [first, second] = captains;
    await first.command(channel, 'challenge', { opponent: second, mode: this.mode, pace: 'live' });
    const card = await this.rig.discord.until(() =>
      channel.messages.find((it) => it.labels.includes('Accept')),
    );
    await second.press(card, 'Accept');
    for (const seat of SEATS) {
      const ships = this.script[0]?.fleets[seat].map((it) => `${cellName(it)} ${it.length} ${it.direction}`);
      await captains[seat].command(channel, 'place', { ships: String(ships), ready: true });
    }
  }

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
    const cell = volley?.aim ?? volley?.shots[0]?.cell;
    if (!volley || !cell) throw new Error('The match is over.');
    const { channel, captains } = this.pair;
    const captain = captains[volley.seat];
    const tappedOn =
      input === 'private'
        ? await this.#privateBoard(captain)
        : input === 'tapped'
          ? this.#board?.message
          : undefined;
    const weapon = tappedOn?.labels.find((label) => label.split(' ')[0]?.toLowerCase() === volley.weapon);
    if (tappedOn)
      for (const label of [...(weapon ? [weapon] : []), columnName(cell.x)])
        taken(await captain.press(tappedOn, label));

    const start = performance.now();
    const answer = await (tappedOn
      ? captain.press(tappedOn, cellName(cell))
      : captain.command(channel, 'fire', { cell: cellName(cell) }));
    taken(answer);
    this.#board = await this.rig.boardIn(channel, this.#board);
    return performance.now() - start;
  }

  /** A captain's own board, once it has caught up with the match. */
  async #privateBoard(captain: User): Promise<Message> {
    const board =
      this.#privateBoards.get(captain) ?? shown(await captain.command(this.pair.channel, 'board'));
    this.#privateBoards.set(captain, board);
    // An aiming button's id holds the number of moves that it was drawn for.
    const moves = String(this.#fired - 1);
    await this.rig.discord.until(() =>
      board.buttons.some(({ custom_id: id }) => id?.split(':')[2] === moves),
    );
    return board;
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

export function saysBusy({ text }: Answer): boolean {
  return text.includes('too busy');
}

export function taken(answer: Answer): Answer {
  if (answer.kind === 'unanswered') throw new Late();
  if (saysBusy(answer)) throw new TurnedAway();
  return answer;
}

/** The labels of a board's aiming buttons. */
export const COLUMN = /^[A-Z]$/;
export const CELL = /^[A-Z]\d+$/;

/** The label of one of a message's enabled buttons of a kind, if it has any. */
export function anyLabel({ buttons }: Message, kind: RegExp, random: Random): string | undefined {
  const labels = buttons.flatMap(({ label = '', disabled }) => (!disabled && kind.test(label) ? label : []));
  return labels.length > 0 ? labels[random(labels.length)] : undefined;
}

export function shown({ kind, message }: Answer): Message {
  if (!message) throw kind === 'unanswered' ? new Late() : new Error(`The answer was ${kind}.`);
  return message;
}

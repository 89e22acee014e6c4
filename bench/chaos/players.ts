import type { Channel, Message, User } from '../../sandbox/stand-in.js';
import { pick, type Random } from '../../src/game/random.js';
import { other, SEATS, type Seat } from '../../src/game/seat.js';
import { type Duel, STAGE } from './duel.js';
import type { Intent } from './evidence.js';
import { Hands, offers, type Stage } from './hands.js';
import { type Plan, typed } from './plan.js';

/** How long a player waits to see a move take effect before trying again, or asking for the board. */
const PATIENCE = 2500;
const POSTING = ['SendMessages', 'SendMessagesInThreads'] as const;

type Move = () => Promise<unknown>;

/** The challenge, its acceptance, the placing, the shots and the finale. */
export function turnsOf({ length }: Plan): number {
  return 3 + length + 1;
}

/** Plays one match to its plan, as people would who try again when nothing seems to happen. */
export class Players {
  readonly #hands: Hands;

  constructor(
    private readonly duel: Duel,
    private readonly stage: Stage,
    private readonly random: Random,
  ) {
    this.#hands = new Hands(duel, stage, random);
  }

  async play(): Promise<void> {
    const { duel, stage } = this;
    const { captains, channel } = duel.cast;
    const { pace } = stage;
    const terms = { opponent: captains[1], mode: 'harbor', pace: 'daily' };
    await pace.turn(() =>
      this.#reach(STAGE.challenged, () =>
        this.#hands.command(captains[0], channel, 'challenge', terms, 'challenge'),
      ),
    );
    await pace.turn(() =>
      this.#reach(STAGE.placing, () => this.#hands.press(captains[1], duel.live, 'Accept')),
    );
    await pace.turn(() =>
      Promise.all(
        SEATS.map((seat) =>
          this.#persist(
            () => duel.ready[seat],
            () => this.#place(seat),
          ),
        ),
      ),
    );
    for (let turn = 0; turn < duel.story.plan.length; turn++) await pace.turn(() => this.#takeTurn(turn));
    await pace.turn(() => this.#finish());
  }

  async #persist(done: () => boolean, move: Move): Promise<void> {
    while (!done() && !this.stage.pace.over) {
      await move();
      await this.duel.wait(done, PATIENCE);
    }
  }

  #reach(stage: number, move: Move): Promise<void> {
    return this.#persist(() => this.duel.furthest >= stage, move);
  }

  #keepsToButtons(seat: Seat): boolean {
    return seat === 1 && this.duel.cast.regular;
  }

  #somewhere(seat: Seat): Channel {
    const { captains, channel, lobby } = this.duel.cast;
    const home = this.duel.live?.channel ?? channel;
    return this.#keepsToButtons(seat)
      ? home
      : pick([home, home, home, lobby, captains[seat].dm], this.random);
  }

  async #place(seat: Seat): Promise<void> {
    const hands = this.#hands;
    const captain = this.duel.cast.captains[seat];
    const ships = typed(this.duel.story.plan.fleets[seat]);
    if (!this.#keepsToButtons(seat)) {
      await hands.command(captain, this.#somewhere(seat), 'place', { ships, ready: true });
      return;
    }
    const panel = (await hands.press(captain, this.duel.live, 'Place my fleet'))?.message;
    const form = (await hands.press(captain, panel, 'Type a vessel'))?.modal;
    if (panel && form) await hands.send(captain, panel.channel, 'other', () => captain.submit(form, [ships]));
    await hands.press(captain, panel, 'Ready');
  }

  async #board(seat: Seat): Promise<Message | undefined> {
    const answer = await this.#hands.command(this.duel.cast.captains[seat], this.#somewhere(seat), 'board');
    return this.duel.isOurs(answer?.message) ? answer.message : undefined;
  }

  /** Waits until the captain who fires on `turn` has seen it come. */
  async #awaitTurn(turn: number): Promise<Seat> {
    const seat = turn % 2 === 0 ? 0 : 1;
    const hasCome = (): boolean => this.duel.stage[seat] >= STAGE.battle + turn;
    await this.duel.wait(hasCome, PATIENCE);
    await this.#persist(hasCome, () => this.#board(seat));
    return seat;
  }

  async #takeTurn(turn: number): Promise<void> {
    const { duel, stage, random } = this;
    const { channel, moderator } = duel.cast;
    const seat = await this.#awaitTurn(turn);
    const [from, to] = duel.story.plan.muted ?? [];
    if (turn === from && stage.strikes('posting forbidden', 100, random))
      channel.deny(channel.world.bot, POSTING);
    if (turn === to) channel.allow(channel.world.bot, POSTING);
    if (random(25) === 0) await this.#hands.press(moderator, duel.live, 'My fleet');
    if (turn > 0 && duel.live && stage.strikes('deleted report', 3, random)) duel.live.delete();
    await this.#reach(STAGE.battle + turn + 1, async () => {
      await (await this.#aim(seat, turn))();
      // The shot may stand although its answer was lost.
      if (!(await duel.wait(() => duel.furthest > STAGE.battle + turn, PATIENCE))) await this.#board(seat);
    });
  }

  /** Gets as far as the last tap or keystroke of a shot. */
  async #aim(seat: Seat, turn: number): Promise<Move> {
    const { duel, random } = this;
    const captain = duel.cast.captains[seat];
    const cell = duel.story.plan.shots[turn]?.cell ?? '';
    const intent: Intent = `shot ${turn}`;
    if (!this.#keepsToButtons(seat) && random(3) > 0) {
      return () => this.#hands.command(captain, this.#somewhere(seat), 'fire', { cell }, intent);
    }
    const shown = [duel.live, duel.live, duel.dmBoard(seat) ?? duel.live][random(4)];
    let board = shown ?? (await this.#board(seat));
    for (const label of ['Back', cell.charAt(0)]) {
      if (offers(board, cell)) break;
      board = (await this.#hands.press(captain, board, label))?.message ?? board;
    }
    return () => this.#hands.press(captain, board, cell, intent);
  }

  /** Gets as far as the confirmation. */
  async #resignation(seat: Seat): Promise<Move> {
    const captain = this.duel.cast.captains[seat];
    const question = (await this.#hands.command(captain, this.#somewhere(seat), 'resign'))?.message;
    return this.#confirmation(captain, question, 'resign');
  }

  async #moderation(): Promise<Move> {
    const { moderator, lobby } = this.duel.cast;
    const question = (await this.#hands.command(moderator, lobby, 'admin end'))?.message;
    return this.#confirmation(moderator, question, 'end');
  }

  #confirmation(user: User, question: Message | undefined, intent: 'resign' | 'end'): Move {
    const yes = question?.buttons.find((button) => button.custom_id === `${intent}:${this.duel.matchId}`);
    return () => this.#hands.press(user, question, yes?.label ?? '', intent);
  }

  async #finish(): Promise<void> {
    const { duel, stage, random } = this;
    const { finale, length } = duel.story.plan;
    const seat = await this.#awaitTurn(length);
    const racers = {
      sunk: () => [this.#aim(seat, length)],
      'last-shot': () => [this.#resignation(other(seat)), this.#aim(seat, length)],
      resignations: () => SEATS.map((each) => this.#resignation(each)),
      moderator: () => [this.#moderation(), this.#resignation(seat)],
    };
    if (finale !== 'sunk') stage.strikes('racing endings', 100, random);
    await this.#reach(STAGE.over, async () => {
      const moves = await Promise.all(racers[finale]());
      await Promise.all((random(2) ? moves : moves.toReversed()).map((move) => move()));
    });
    await this.#persist(
      () => duel.announced,
      async () => {},
    );
  }
}

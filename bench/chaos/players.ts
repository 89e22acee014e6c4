import type { Random } from '../../src/game/random.js';
import { other, SEATS, type Seat } from '../../src/game/seat.js';
import { type Duel, STAGE } from './duel.js';
import { canPost } from './evidence.js';
import { Hands, type Stage } from './hands.js';
import { type Move, Moves } from './moves.js';
import { type Plan, seatOnTurn } from './plan.js';

/** How long a player waits to see a move take effect before trying again, or asking for the board. */
const PATIENCE = 2500;
/** How often a captain looks whether the win can be claimed. */
const CLAIM_EVERY = 20_000;
const POSTING = ['SendMessages', 'SendMessagesInThreads'] as const;

/** The challenge, its acceptance, the placing, the volleys and the finale. */
export function turnsOf({ length }: Plan): number {
  return 3 + length + 1;
}

/** Plays one match to its plan, as people would who try again when nothing seems to happen. */
export class Players {
  readonly #hands: Hands;
  readonly #moves: Moves;

  constructor(
    private readonly duel: Duel,
    private readonly stage: Stage,
    private readonly random: Random,
  ) {
    this.#hands = new Hands(duel.story, stage, random);
    this.#moves = new Moves(duel, this.#hands, random);
  }

  async play(): Promise<void> {
    const { duel } = this;
    const { pace } = this.stage;
    await pace.turn(() =>
      this.#reach(STAGE.challenged, async () => {
        await this.#moves.challenge();
        if (!(await duel.wait(() => duel.shown > 0, PATIENCE))) await this.#nudge();
      }),
    );
    await pace.turn(() =>
      this.#reach(STAGE.placing, () => this.#hands.press(duel.cast.captains[1], duel.live, 'Accept')),
    );
    await this.#fight((turn) => pace.turn(turn));
  }

  /** A tournament's rounds follow one another, so they would outlast the disasters if they queued for turns. */
  playPairing(): Promise<void> {
    return this.#fight((turn) => turn().then(() => this.stage.pace.moved()));
  }

  async #fight(take: (turn: Move) => Promise<void>): Promise<void> {
    const { duel } = this;
    const { length, finale } = duel.story.plan;
    await take(() => this.#place());
    for (let turn = 0; turn < length; turn++) await take(() => this.#takeTurn(turn));
    await take(() => this.#finish());
    if (finale === 'timeout') await this.#outwait(other(seatOnTurn(duel.story.plan, length)));
    await this.#persist(
      () => duel.shown === STAGE.over,
      () => this.#nudge(),
    );
  }

  async #persist(done: () => boolean, move: Move): Promise<void> {
    while (!done() && !this.stage.pace.over) {
      await move();
      await this.duel.wait(done, PATIENCE);
    }
  }

  /** Waits a little before the first try. */
  async #await(done: () => boolean, move: Move): Promise<void> {
    await this.duel.wait(done, PATIENCE);
    await this.#persist(done, move);
  }

  async #reach(stage: number, move: Move): Promise<void> {
    await this.#persist(() => this.duel.furthest >= stage, move);
    await this.#show(stage);
  }

  /** Where the bot can only answer, news may wait for a press. Elsewhere it must come unasked. */
  async #show(stage: number): Promise<void> {
    if (canPost(this.duel.story.venue)) return;
    await this.#await(
      () => this.duel.shown >= stage,
      () => this.#nudge(),
    );
  }

  async #nudge(): Promise<void> {
    if (!canPost(this.duel.story.venue)) await this.#moves.nudge();
  }

  async #place(): Promise<void> {
    const { duel } = this;
    const place = async (seat: Seat): Promise<void> => {
      await this.#moves.place(seat);
      if (!(await duel.wait(() => duel.ready[seat], PATIENCE))) await this.#nudge();
    };
    await Promise.all(
      SEATS.map((seat) =>
        this.#persist(
          () => duel.ready[seat],
          () => place(seat),
        ),
      ),
    );
    await this.#show(STAGE.battle);
  }

  /** Waits until the captain who fires on `turn` has seen it come. */
  async #awaitTurn(turn: number): Promise<Seat> {
    const seat = seatOnTurn(this.duel.story.plan, turn);
    await this.#await(
      () => this.duel.stage[seat] >= STAGE.battle + turn,
      () => this.#moves.board(seat),
    );
    return seat;
  }

  async #takeTurn(turn: number): Promise<void> {
    const { duel, stage, random } = this;
    const { channel, bystander, habits } = duel.cast;
    const seat = await this.#awaitTurn(turn);
    const [from, to] = duel.story.plan.muted ?? [];
    if (turn === to) channel.allow(channel.world.bot, POSTING);
    if (duel.furthest === STAGE.over) return;
    if (turn === from && stage.strikes('posting forbidden', 100, random))
      channel.deny(channel.world.bot, POSTING);
    if (bystander && random(25) === 0) await this.#hands.press(bystander, duel.live, 'My fleet');
    const { live } = duel;
    if (turn > 0 && live && habits[seat] !== 'no commands' && stage.strikes('deleted report', 3, random)) {
      duel.story.deleted.push(live.id);
      live.delete();
    }
    await this.#reach(STAGE.battle + turn + 1, async () => {
      await (await this.#moves.aim(seat, turn))();
      // The shot may stand although its answer was lost.
      if (!(await duel.wait(() => duel.furthest > STAGE.battle + turn, PATIENCE)))
        await this.#moves.board(seat);
    });
  }

  async #finish(): Promise<void> {
    const { duel, stage, random } = this;
    const moves = this.#moves;
    const { finale, length } = duel.story.plan;
    const seat = await this.#awaitTurn(length);
    if (finale === 'timeout') return;
    const racers = {
      sunk: () => [moves.aim(seat, length)],
      'last-shot': () => [moves.resignation(other(seat)), moves.aim(seat, length)],
      resignations: () => SEATS.map((each) => moves.resignation(each)),
      moderator: () => [moves.moderation(), moves.resignation(seat)],
    };
    if (finale !== 'sunk') stage.strikes('racing endings', 100, random);
    const isOver = (): boolean => duel.furthest === STAGE.over;
    await this.#reach(STAGE.over, async () => {
      const last = await Promise.all(racers[finale]());
      await Promise.all((random(2) ? last : last.toReversed()).map((move) => move()));
      if (!(await duel.wait(isOver, PATIENCE))) await this.#nudge();
    });
  }

  /** The other captain has walked away. */
  async #outwait(seat: Seat): Promise<void> {
    const { duel } = this;
    const isOver = (): boolean => duel.furthest === STAGE.over;
    await this.#persist(isOver, async () => {
      if (!canPost(duel.story.venue) && !(await duel.wait(isOver, CLAIM_EVERY)))
        await this.#moves.claim(seat);
    });
  }
}

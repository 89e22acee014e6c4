import type { Answer, Channel, Message, User } from '../../sandbox/stand-in.js';
import { customId, encodeCells } from '../../src/discord/parts/custom-id.js';
import { pick, type Random } from '../../src/game/random.js';
import type { Seat } from '../../src/game/seat.js';
import type { Duel } from './duel.js';
import type { Intent } from './evidence.js';
import { type Hands, offers } from './hands.js';
import { optionsFor, typed } from './plan.js';

/** The last tap or keystroke of something. */
export type Move = () => Promise<unknown>;

/** One try at each thing that a captain can do, by command or by buttons. Any may come to nothing. */
export class Moves {
  constructor(
    private readonly duel: Duel,
    private readonly hands: Hands,
    private readonly random: Random,
  ) {}

  async challenge(): Promise<void> {
    const { captains, channel } = this.duel.cast;
    const options = { opponent: captains[1], ...optionsFor(this.duel.story.plan) };
    await this.hands.command(captains[0], channel, 'challenge', options, 'challenge');
  }

  async place(seat: Seat): Promise<void> {
    const { hands, duel } = this;
    const captain = this.#captain(seat);
    const ships = typed(duel.story.plan.mode, duel.story.plan.fleets[seat]);
    if (this.#types(seat)) {
      const answer = await hands.command(captain, this.#somewhere(seat), 'place', { ships, ready: true });
      return void (await hands.press(captain, answer?.message, 'Start battle'));
    }
    const panel = (await hands.press(captain, duel.live, 'Place my fleet'))?.message;
    const form = (await hands.press(captain, panel, 'Type a ship'))?.modal;
    if (panel && form) await hands.send(captain, panel.channel, 'other', () => captain.submit(form, [ships]));
    await hands.press(captain, panel, 'Ready');
  }

  /** A captain's own board. */
  async board(seat: Seat): Promise<Message | undefined> {
    const { hands, duel } = this;
    const answer = await (duel.cast.habits[seat] === 'no commands'
      ? this.#pressLive(this.#captain(seat))
      : hands.command(this.#captain(seat), this.#somewhere(seat), 'board'));
    return duel.isBoard(answer?.message) ? answer.message : undefined;
  }

  /** Gives a bot that can only answer something to answer. */
  async nudge(): Promise<void> {
    const { captains, channel } = this.duel.cast;
    if (!(await this.#pressLive(pick(captains, this.random))))
      await this.hands.command(captains[0], channel, 'board');
  }

  async aim(seat: Seat, turn: number): Promise<Move> {
    const { duel, hands, random } = this;
    const captain = this.#captain(seat);
    const { shots = [], weapon, aim } = duel.story.plan.volleys[turn] ?? {};
    const names = aim ? [aim] : shots.map(({ cell }) => cell);
    const armed = weapon ? [weapon] : [];
    const intent: Intent = `shot ${turn}`;
    if (this.#types(seat) && random(2) === 0)
      return () =>
        hands.command(
          captain,
          this.#somewhere(seat),
          'fire',
          { cell: [...armed, ...names].join(' ') },
          intent,
        );

    const shown = [duel.live, duel.live, duel.live, duel.dmBoard(seat)][random(4)];
    let board = shown ?? (await this.board(seat));
    const tap = async (label: string): Promise<void> => {
      board = (await hands.press(captain, board, label))?.message ?? board;
    };
    // By id, so that a tap that was lost never lets another volley be fired than the planned one.
    const cells = names.map((name) => ({ x: name.charCodeAt(0) - 65, y: Number(name.slice(1)) - 1 }));
    const idOf = (nth: number): string =>
      customId(
        'cell',
        duel.matchId ?? '',
        turn,
        ...[cells.slice(0, nth), cells.slice(nth, nth + 1)].map(encodeCells),
        ...armed,
      );
    await tap(weapon ? customId('arm', duel.matchId ?? '', turn, weapon) : 'Clear volley');
    for (const [nth, name] of names.entries()) {
      if (!offers(board, idOf(nth))) await tap(name.charAt(0));
      if (nth < names.length - 1) await tap(idOf(nth));
    }
    return () => hands.press(captain, board, idOf(names.length - 1), intent);
  }

  async resignation(seat: Seat): Promise<Move> {
    const captain = this.#captain(seat);
    const question = await (this.#types(seat)
      ? this.hands.command(captain, this.#somewhere(seat), 'resign')
      : this.hands.press(captain, await this.#more(seat), 'Resign'));
    const yes = customId('resign', this.duel.matchId ?? '', 'battle');
    return () => this.hands.press(captain, question?.message, yes, 'resign');
  }

  async moderation(): Promise<Move> {
    const { bystander, channel } = this.duel.cast;
    const question = bystander && (await this.hands.command(bystander, channel, 'admin end'));
    return async () => bystander && this.hands.press(bystander, question?.message, 'End match', 'end');
  }

  async claim(seat: Seat): Promise<void> {
    await this.hands.press(this.#captain(seat), await this.#more(seat), 'Claim win', 'claim');
  }

  async #more(seat: Seat): Promise<Message | undefined> {
    const board = this.duel.live ?? (await this.board(seat));
    return (await this.hands.press(this.#captain(seat), board, 'More'))?.message;
  }

  #pressLive(user: User): Promise<Answer | undefined> {
    const { live } = this.duel;
    return this.hands.press(user, live, offers(live, 'My fleet') ? 'My fleet' : 'Place my fleet');
  }

  #captain(seat: Seat): User {
    return this.duel.cast.captains[seat];
  }

  #types(seat: Seat): boolean {
    return this.duel.cast.habits[seat] === 'types';
  }

  #somewhere(seat: Seat): Channel {
    const { channel, elsewhere } = this.duel.cast;
    const home = this.duel.live?.channel ?? channel;
    return this.#types(seat) ? pick([home, home, home, ...elsewhere[seat]], this.random) : home;
  }
}

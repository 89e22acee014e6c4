import type { Message, User } from '../../sandbox/stand-in.js';
import { cellName, columnName } from '../../src/game/cell.js';
import type { Random } from '../../src/game/random.js';
import { view } from '../../src/game/view.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/service/time.js';
import { nextActions, type Strategy } from '../../src/strategy/index.js';
import { asksToFire, isBoard, isCall, linkIn, numberIn, offered, says } from './reading.js';
import { type Server, START } from './server.js';

export interface Visit {
  readonly at: number;
  readonly length: number;
  readonly wantsGame: boolean;
}

export interface Habits {
  readonly visits: readonly Visit[];
  readonly strategy: Strategy;
  readonly pressesNotifyMe: boolean;
  /** Whether they ready a fleet while their challenge waits. */
  readonly placesEarly: boolean;
}

/** Yields each time until which the member does nothing. */
type Doing<T = void> = AsyncGenerator<number, T>;

/** Draws the visits of `days` days, and of `overtime` more on which the member wants no new game. */
export function drawVisits(random: Random, days: number, overtime: number): Visit[] {
  const visitsOn = (day: number): Visit[] =>
    Array.from({ length: random(10) === 0 ? 0 : 1 + random(4) }, () => ({
      at: START + day * DAY + 7 * HOUR + random(16 * 60 * 60) * SECOND,
      length: (5 + random(11)) * MINUTE,
      wantsGame: random(10) === 0 && day < days,
    }));
  return Array.from({ length: days + overtime }, (_, day) => visitsOn(day))
    .flat()
    .sort((a, b) => a.at - b.at);
}

/** Someone who acts only on their pings, on `/play`, and on what those lead to. */
export class Member {
  /** When each visit so far began and ended. */
  readonly stays: { readonly from: number; to: number }[] = [];
  /** For each press of Find opponent, the number of the match that it led to, if any. */
  readonly searches: (number | undefined)[] = [];
  /** The pings since the last visit, and all that this visit has opened or been shown. */
  readonly #screen = new Set<Message>();
  /** The links and buttons that this visit has used, and does not use twice. */
  readonly #used = new Set<string>();
  #isHere = false;

  constructor(
    readonly user: User,
    private readonly habits: Habits,
    private readonly server: Server,
    private readonly random: Random,
  ) {
    server.discord.onMessage((message) => {
      if (message.editedAt !== undefined || !message.visibleTo(user)) return;
      const isNoticed = this.#isHere && (message.ephemeral || says(message, user, ''));
      if (isNoticed || message.pinged.includes(user)) this.#screen.add(message);
    });
  }

  async *live(): Doing {
    for (const visit of this.habits.visits) {
      yield visit.at;
      const stay = { from: this.server.now(), to: Infinity };
      this.stays.push(stay);
      this.#isHere = true;
      yield* this.#visit(visit, stay.from + visit.length);
      stay.to = this.server.now();
      this.#isHere = false;
      this.#used.clear();
      // Only a ping that came as they were leaving is still unread.
      for (const message of this.#screen) {
        if (message.postedAt < stay.to - 15 * SECOND || message.pinged.length === 0)
          this.#screen.delete(message);
      }
    }
  }

  async *#visit({ wantsGame }: Visit, until: number): Doing {
    const { server } = this;
    const isTimeLeft = (): boolean => server.now() < until;
    while (isTimeLeft() && (yield* this.#answerOne()));
    const panel = yield* this.#openPanel();
    if (this.stays.length === 1 && this.habits.pressesNotifyMe) yield* this.#tap(panel, 'Notify me');
    while (isTimeLeft() && (yield* this.#answerOne()));
    if (wantsGame) yield* this.#findOpponent();
    while (isTimeLeft()) if (!(yield* this.#answerOne())) yield this.#after(5, 15);
  }

  async *#openPanel(): Doing<Message> {
    const { server, user } = this;
    yield this.#after(3, 8);
    const { message } = await server.settled(user.command(server.channel, 'play'));
    if (!message) throw new Error('/play showed nothing.');
    return message;
  }

  async *#findOpponent(): Doing {
    const { server, user } = this;
    const panel = yield* this.#openPanel();
    yield this.#after(1, 4);
    const before = new Map(server.ledger.byNumber);
    await server.settled(user.press(panel, 'Find opponent'));
    const own = server.ledger.entries.filter(({ captains }) => captains.includes(user.id));
    const joined = own.find(({ number }) => !before.get(number)?.captains.includes(user.id));
    this.searches.push((joined ?? own.find(({ match }) => match.phase === 'challenge'))?.number);
  }

  /** Does one thing that something on the screen asks for, and answers whether there was any. */
  async *#answerOne(): Doing<boolean> {
    const screen = [...this.#screen].filter(({ deleted }) => !deleted);
    const board = screen.findLast((message) => isBoard(message) && asksToFire(message, this.user));
    if (board) {
      yield* this.#fireTurn(board);
      return true;
    }
    for (const message of screen.reverse()) {
      const label = this.#wanted(message).find((each) => this.#isFirstUse(message, each));
      if (label) {
        yield* this.#tap(message, label);
        return true;
      }
      const linked = this.server.channel.messagesById.get(linkIn(message) ?? '');
      const isPing = message.pinged.includes(this.user);
      if (linked && isPing && this.#wanted(message).length === 0 && this.#isFirstUse(message, 'link')) {
        yield this.#after(1, 4);
        if (!isCall(message)) this.#screen.add(linked);
        else if (this.random(2) === 0 && (yield* this.#tap(linked, 'Accept'))) this.#screen.add(linked);
        return true;
      }
    }
    return false;
  }

  /** The buttons of a message that this member would press, in order. */
  #wanted(message: Message): string[] {
    const labels = offered(message);
    const those = (...wanted: string[]): string[] => wanted.filter((label) => labels.includes(label));
    if (isBoard(message) && !labels.includes('Shuffle')) return [];
    if (says(message, this.user, ' challenges anyone'))
      return this.habits.placesEarly ? those('Place my fleet') : [];
    if (!message.ephemeral) {
      const isAsked = message.pinged.includes(this.user) || says(message, this.user, ' is placing');
      return isAsked ? those('Quick start', 'My fleet') : [];
    }
    if (labels.includes('Quick start')) return ['Quick start'];
    if (labels.includes('Shuffle')) return those('Shuffle', 'Ready');
    return labels.filter((label) => label.startsWith('#'));
  }

  #isFirstUse({ id }: Message, label: string): boolean {
    const key = `${id} ${label}`;
    return !this.#used.has(key) && Boolean(this.#used.add(key));
  }

  async *#fireTurn(board: Message): Doing {
    const { server, user, habits, random } = this;
    while (!board.deleted && asksToFire(board, user)) {
      // The member's own view of the match stands for the board's picture, which shows the same.
      const entry = server.ledger.byNumber.get(numberIn(board.text) ?? 0);
      const seen = entry && view(entry.match, entry.captains[0] === user.id ? 0 : 1);
      const [move] = seen ? nextActions(habits.strategy, seen, random) : [];
      const cell = move?.type === 'fire' && move.cells[0];
      if (!cell) return void this.#screen.delete(board);
      yield this.#after(2, 8);
      const weapon = offered(board).find(
        (label) => move.weapon && label.toLowerCase().startsWith(move.weapon),
      );
      if (weapon) yield* this.#tap(board, weapon);
      if (!offered(board).includes(cellName(cell))) yield* this.#tap(board, columnName(cell.x));
      if (!(yield* this.#tap(board, cellName(cell)))) return void this.#screen.delete(board);
    }
  }

  /** Presses a button, unless it has gone by the time that the thumb gets there. */
  async *#tap(message: Message, label: string): Doing<boolean> {
    yield this.#after(1, 4);
    if (message.deleted || !offered(message).includes(label)) return false;
    await this.server.settled(this.user.press(message, label));
    return true;
  }

  #after(leastSeconds: number, mostSeconds: number): number {
    return this.server.now() + (leastSeconds + this.random(mostSeconds - leastSeconds + 1)) * SECOND;
  }
}

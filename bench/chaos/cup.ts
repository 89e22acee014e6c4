import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Channel, Message, User } from '../../sandbox/stand-in.js';
import { type Random, seededRandom } from '../../src/game/random.js';
import type { DuelMode } from '../../src/game/rules.js';
import { SEATS } from '../../src/game/seat.js';
import type { FormatName } from '../../src/game/tournament/formats.js';
import { Duel } from './duel.js';
import type { CupStory, Sighting } from './evidence.js';
import { Hands, offers, type Stage } from './hands.js';
import { drawPlan } from './plan.js';
import { Players } from './players.js';
import { championIn, isPodium, isTimeUp, pairingIn, peopleIn, pointsIn } from './reading.js';

const PATIENCE = 2500;
/** The slowest clocks that each format allows, so that none runs out. */
const OPTIONS = { knockout: { pace: 'daily' }, arena: { pace: 'live', minutes: 180 } };

export interface Field {
  readonly channel: Channel;
  readonly organiser: User;
  readonly entrants: readonly User[];
  readonly mode: DuelMode;
  readonly format: FormatName;
}

/** One tournament, from its sign-up to its last post. Its pairings are learnt from their cards. */
export class Cup extends EventEmitter<{ pairing: [Duel] }> {
  readonly story: CupStory;
  readonly duels: Duel[] = [];
  readonly #hands: Hands;
  readonly #playing: Promise<void>[] = [];
  /** An arena's last match, which is not played until time is up. */
  #lastMatch: Players | undefined;

  constructor(
    name: string,
    shard: number,
    readonly field: Field,
    private readonly stage: Stage,
    private readonly random: Random,
  ) {
    super();
    const entrants = field.entrants.map(({ id }) => id);
    this.story = { name, shard, format: field.format, entrants, acts: [], sightings: [] };
    this.#hands = new Hands(this.story, stage, random);
  }

  /** Answers whether the message is the tournament's own. One that opens a pairing sets its captains playing. */
  see(message: Message, sighting: Sighting): boolean {
    const { name, shard } = this.story;
    const { entrants, mode, organiser, format } = this.field;
    if (sighting.text.startsWith(`🏆 **${name}**\n-#`)) return this.story.sightings.push(sighting) > 0;
    const matchId = sighting.audience === null ? pairingIn(sighting.details) : undefined;
    const [first, second] = peopleIn(sighting.text).map((id) => entrants.find((user) => user.id === id));
    if (!matchId || !first || !second || this.duels.some((duel) => duel.matchId === matchId)) return false;

    const finale = this.duels.length === 0 ? 'sunk' : 'resignations';
    const plan = drawPlan(this.random, { mode, short: false, blitz: false, finale }, false);
    const duel = new Duel(
      { name: `${name}, pairing ${this.duels.length + 1}`, plan, venue: 'tournament', shard },
      {
        captains: [first, second],
        habits: ['types', 'taps'],
        bystander: organiser,
        channel: message.channel,
        elsewhere: [[], []],
      },
    );
    duel.matchId = matchId;
    this.duels.push(duel);
    this.emit('pairing', duel);
    const players = new Players(duel, this.stage, seededRandom(this.random(2 ** 31)));
    if (format === 'arena' && this.duels.length === entrants.length) this.#lastMatch = players;
    else this.#playing.push(sleep(0).then(() => players.playPairing()));
    return false;
  }

  /** `callTime` makes the time of the arena in a channel run out. */
  async play(callTime: (channel: Channel) => Promise<void>): Promise<void> {
    const { channel, organiser, entrants, mode, format } = this.field;
    const { name, sightings } = this.story;
    const hands = this.#hands;
    await this.#persist(async () => {
      if (!this.#card)
        await hands.command(organiser, channel, 'tournament create', {
          name,
          mode,
          format,
          ...OPTIONS[format],
        });
      return this.#card !== undefined;
    });
    await Promise.all(entrants.map((user) => this.#persist(() => this.#enter(user, this.#card, 'Join'))));
    await this.#persist(async () => {
      if (this.duels.length === 0) await hands.press(organiser, this.#card, 'Start');
      return this.duels.length > 0;
    });
    await (format === 'arena'
      ? this.#playArena(callTime)
      : this.#persist(async () => sightings.some(({ text }) => championIn(text))));
    await Promise.all(this.#playing);
  }

  /**
   * Each captain has two matches, and time runs out during the last. One captain from each first match
   * asks for the next at a time, since the checks need no pair to meet twice.
   */
  async #playArena(callTime: (channel: Channel) => Promise<void>): Promise<void> {
    const { channel, entrants } = this.field;
    const { sightings } = this.story;
    await this.#until(() => this.duels.length * 2 >= entrants.length);
    const firstRound = [...this.duels];
    // Asking for a match in the middle of one must not bring a second.
    await Promise.all(firstRound.map(({ cast }) => this.#enter(cast.captains[0], this.#card, 'Join')));
    await Promise.all(this.#playing);
    for (const seat of SEATS)
      await Promise.all(firstRound.map(({ cast }) => this.#askForSecondMatch(cast.captains[seat])));
    if (this.stage.pace.over) return;
    await callTime(channel);
    await this.#persist(async () => sightings.some(({ text }) => isTimeUp(text)));
    await this.#lastMatch?.playPairing();

    // The card is redrawn a few seconds late, so it may follow the podium.
    await this.#persist(async () => {
      const podium = sightings.find(({ text }) => isPodium(text));
      const card = sightings.findLast(({ text }) => !isPodium(text));
      return !!podium && !!card && isDeepStrictEqual(pointsIn(podium.details), pointsIn(card.details));
    });
  }

  async #askForSecondMatch(user: User): Promise<void> {
    const { channel } = this.field;
    const isPaired = (): boolean => this.duels.filter(({ cast }) => cast.captains.includes(user)).length > 1;
    const result = [channel, ...channel.threads]
      .flatMap(({ messages }) => messages)
      .find((message) => !message.ephemeral && offers(message, 'Next match'));
    await this.#persist(async () => isPaired() || this.#enter(user, result, 'Next match'));
    await this.#until(isPaired);
  }

  get #card(): Message | undefined {
    return this.field.channel.messages.findLast((message) => !message.ephemeral && offers(message, 'Join'));
  }

  async #enter(user: User, message: Message | undefined, label: string): Promise<boolean> {
    return (await this.#hands.press(user, message, label))?.text.includes('You are in') === true;
  }

  async #until(done: () => boolean): Promise<void> {
    while (!this.stage.pace.over && !done())
      await once(this, 'pairing', { signal: AbortSignal.timeout(PATIENCE) }).catch(() => {});
  }

  async #persist(attempt: () => Promise<boolean>): Promise<void> {
    while (!this.stage.pace.over && !(await attempt())) await sleep(PATIENCE);
  }
}

import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel, Message, User } from '../../sandbox/stand-in.js';
import { type Random, seededRandom } from '../../src/game/random.js';
import type { DuelMode } from '../../src/game/rules.js';
import { Duel } from './duel.js';
import type { CupStory, Sighting } from './evidence.js';
import { Hands, offers, type Stage } from './hands.js';
import { drawPlan } from './plan.js';
import { Players } from './players.js';
import { championIn, pairingIn, peopleIn } from './reading.js';

const PATIENCE = 2500;

export interface Field {
  readonly channel: Channel;
  readonly organiser: User;
  readonly entrants: readonly User[];
  readonly mode: DuelMode;
}

/** One tournament, from its sign-up to its last post. Its pairings are learnt from their cards. */
export class Cup extends EventEmitter<{ pairing: [Duel] }> {
  readonly story: CupStory;
  readonly duels: Duel[] = [];
  readonly #hands: Hands;
  readonly #playing: Promise<void>[] = [];

  constructor(
    name: string,
    shard: number,
    readonly field: Field,
    private readonly stage: Stage,
    private readonly random: Random,
  ) {
    super();
    this.story = { name, shard, entrants: field.entrants.map(({ id }) => id), acts: [], sightings: [] };
    this.#hands = new Hands(this.story, stage, random);
  }

  /** Answers whether the message is the tournament's own. One that opens a pairing sets its captains playing. */
  see(message: Message, sighting: Sighting): boolean {
    const { name, shard } = this.story;
    const { entrants, mode, organiser } = this.field;
    if (sighting.text.startsWith(`🏆 **${name}**\n-#`)) return this.story.sightings.push(sighting) > 0;
    const matchId = sighting.audience === null ? pairingIn(sighting.details) : undefined;
    const [first, second] = peopleIn(sighting.text).map((id) => entrants.find((user) => user.id === id));
    if (!matchId || !first || !second || this.duels.some((duel) => duel.matchId === matchId)) return false;

    const plan = drawPlan(this.random, { mode, short: false, blitz: false, finale: 'resignations' }, false);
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
    this.#playing.push(sleep(0).then(() => players.playPairing()));
    return false;
  }

  async play(): Promise<void> {
    const { channel, organiser, entrants, mode } = this.field;
    const { name, sightings } = this.story;
    const hands = this.#hands;
    const card = (): Message | undefined => channel.messages.findLast((message) => offers(message, 'Join'));
    await this.#persist(async () => {
      if (!card())
        await hands.command(organiser, channel, 'tournament create', { name, mode, pace: 'daily' });
      return card() !== undefined;
    });
    const join = async (user: User): Promise<boolean> =>
      (await hands.press(user, card(), 'Join'))?.text.includes('You are in') === true;
    await Promise.all(entrants.map((user) => this.#persist(() => join(user))));
    await this.#persist(async () => {
      if (this.duels.length === 0) await hands.press(organiser, card(), 'Start');
      return this.duels.length > 0;
    });
    await this.#persist(async () => sightings.some(({ text }) => championIn(text)));
    await Promise.all(this.#playing);
  }

  async #persist(attempt: () => Promise<boolean>): Promise<void> {
    while (!this.stage.pace.over && !(await attempt())) await sleep(PATIENCE);
  }
}

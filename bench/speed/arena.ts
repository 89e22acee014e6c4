import { setTimeout as sleep } from 'node:timers/promises';
import type { Message, User } from '../../sandbox/stand-in.js';
import { type Random, seededRandom } from '../../src/game/random.js';
import { besideBystander } from './bystander.js';
import { anyLabel, CELL, COLUMN, shown, taken } from './duel.js';
import type { Measure } from './figures.js';
import { Rig } from './rig.js';

const CAPTAINS = 100;
const FOR_MS = 30_000;
/** A captain takes between one and three times this long over a card, a shot or a result. */
const THINK_MS = 1000;
/** A whole match would outlast the measure, so each is resigned after at most this many shots. */
const MOST_SHOTS = 10;

/** The captains of every table, and what they have done between them. */
class Tables {
  readonly done = { shots: 0, matches: 0 };
  isOver = false;

  constructor(
    private readonly rig: Rig,
    private readonly random: Random,
  ) {}

  /** Plays the match of a card that has just been posted, and then asks for the next. */
  async play(card: Message): Promise<void> {
    const [first, second] = card.mentioned;
    if (!first || !second) throw new Error(`A card does not name two captains: ${card.text}`);
    if (!(await this.#think())) return;
    for (const captain of [first, second]) taken(await captain.press(card, 'Quick start'));

    const board = await this.#showing(card, (label) => COLUMN.test(label));
    for (let shots = 1 + this.random(MOST_SHOTS); shots > 0; shots--) {
      if (!(await this.#think())) return;
      if (!(await this.#shoot(first, board)) && !(await this.#shoot(second, board)))
        throw new Error(`Neither captain could fire: ${board.text}`);
    }
    taken(await first.press(shown(await first.command(card.channel, 'resign')), 'Resign'));
    const result = await this.#showing(card, (label) => label === 'Next match');
    this.done.matches++;
    if (await this.#think())
      for (const captain of [first, second]) taken(await captain.press(result, 'Next match'));
  }

  /** Returns false if the measure ended meanwhile. */
  async #think(): Promise<boolean> {
    await sleep(THINK_MS + this.random(2 * THINK_MS));
    return !this.isOver;
  }

  /** Waits for a public message with such a button. A table is used again, so it must be no older than the card. */
  #showing(card: Message, isWanted: (label: string) => boolean): Promise<Message> {
    return this.rig.discord.until(() =>
      card.channel.messages.findLast(
        ({ ephemeral, postedAt, labels }) => !ephemeral && postedAt >= card.postedAt && labels.some(isWanted),
      ),
    );
  }

  /** Returns false if it is not this captain's turn, which the bot tells them privately. */
  async #shoot(captain: User, board: Message): Promise<boolean> {
    for (const kind of [COLUMN, CELL]) {
      const label = anyLabel(board, kind, this.random);
      if (label && taken(await captain.press(board, label)).message?.ephemeral) return false;
    }
    this.done.shots++;
    return true;
  }
}

export const arena: Measure = ({ bot, scale }) =>
  Rig.run(bot, async (rig) => {
    const { discord, guild } = rig;
    const [organiser, channel] = [guild.addMember('Organiser'), guild.addChannel()];
    const card = shown(await organiser.command(channel, 'tournament create', { format: 'arena' }));
    for (let nth = 0; nth < CAPTAINS; nth++) await guild.addMember(`Entrant${nth}`).press(card, 'Join');

    const tables = new Tables(rig, seededRandom(1));
    const matches = new Map<Message, Promise<void>>();
    const play = async (): Promise<void> => {
      await new Promise<unknown>((resolve, reject) => {
        discord.onMessage((message) => {
          const isCard = message.channel.guild === guild && message.labels.includes('Quick start');
          if (isCard && !message.ephemeral && !matches.has(message))
            matches.set(message, tables.play(message).catch(reject));
        });
        organiser
          .press(card, 'Start')
          .then(() => sleep(FOR_MS * Math.min(scale, 1)))
          .then(resolve, reject);
      });
      tables.isOver = true;
      await Promise.all(matches.values());
    };
    const bystander = await besideBystander(rig, `A bystander's wait beside an arena of ${CAPTAINS}`, play);
    const { shots, matches: finished } = tables.done;
    return [
      bystander,
      {
        measure: 'Played meanwhile',
        result: `${matches.size} matches opened, ${finished} finished, ${shots} shots`,
      },
    ];
  });

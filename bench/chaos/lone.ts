import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel, Message, User } from '../../sandbox/stand-in.js';
import type { Random } from '../../src/game/random.js';
import type { DuelMode } from '../../src/game/rules.js';
import { isHunt, type LoneKind, type RaidStory, type Sighting } from './evidence.js';
import { Hands, offers, type Stage } from './hands.js';
import { cellsIn, movesIn, raidWinnerIn, renamed } from './reading.js';
import { findTargets, type Peek } from './targets.js';

const PATIENCE = 1500;

export interface Table {
  readonly kind: LoneKind;
  readonly mode: DuelMode;
  readonly channel: Channel;
  readonly captain: User;
}

/** Plays one hunt, or one match against the computer. */
export class LoneGame {
  readonly story: RaidStory;
  readonly #hands: Hands;
  readonly #fired = new Set<string>();
  #isOver = false;

  constructor(
    about: Pick<RaidStory, 'name' | 'shard'>,
    readonly table: Table,
    private readonly stage: Stage,
    private readonly random: Random,
  ) {
    const { kind, channel, captain } = table;
    const members = [captain.id];
    this.story = { ...about, kind, channelId: channel.id, members, acts: [], sightings: [], stored: [] };
    this.#hands = new Hands(this.story, stage, random);
  }

  see(_message: Message, seen: Sighting): void {
    const { id } = this.table.captain;
    const sighting = renamed(seen, [id, id]);
    this.story.sightings.push(sighting);
    for (const { typed, hits } of movesIn(sighting, this.story))
      for (const cell of [...cellsIn(typed), ...hits]) this.#fired.add(cell);
  }

  /** Spreads the game over the run's first `turns` turns. */
  async play(turns: number, peek: Peek): Promise<void> {
    const { pace } = this.stage;
    await this.#begin();
    const { cells } = await findTargets(peek, pace, this.random);
    for (const [nth, cell] of cells.entries()) {
      await pace.reach((turns * nth) / cells.length);
      while (!this.#fired.has(cell) && !this.#isOver && !pace.over) {
        await this.#fire(cell, nth === 0 && this.table.mode === 'arsenal');
        if (this.#fired.has(cell)) pace.moved();
        else await this.#lookUp(peek);
      }
    }
    const isShown = ({ audience, text }: Sighting): boolean =>
      audience === null && raidWinnerIn(text) !== null;
    while (!isHunt(this.story) && !pace.over && !this.story.sightings.some(isShown)) await sleep(PATIENCE);
  }

  /** A challenge to the computer that is tried again may open a second match, which is left alone. */
  get #which(): { match?: string } {
    return isHunt(this.story) ? {} : { match: '1' };
  }

  async #begin(): Promise<void> {
    const { kind, mode, channel, captain } = this.table;
    const run = (name: string, options = {}): Promise<unknown> =>
      this.#hands.command(captain, channel, name, options);
    const shows = (action: string): boolean =>
      this.story.sightings.some(({ details }) => details.includes(`"${action}:`));
    for (; !shows('column') && !this.stage.pace.over; await sleep(PATIENCE)) {
      if (kind !== 'computer') await run(kind, kind === 'solo' ? { mode } : {});
      else if (shows('panel')) await run('place', { ships: 'random', ready: true, ...this.#which });
      else await run('challenge', { mode, level: 'cadet' });
      if (!shows('column')) await run('board', this.#which);
    }
  }

  async #fire(cell: string, withBomb: boolean): Promise<void> {
    const { channel, captain } = this.table;
    const hands = this.#hands;
    if (withBomb || this.random(2) === 0) {
      const typed = withBomb ? `bomb ${cell}` : cell;
      const options = { cell: typed, ...this.#which };
      return void (await hands.command(captain, channel, 'fire', options, `cell ${typed}`));
    }
    const board = (await hands.command(captain, channel, 'board', this.#which))?.message;
    if (!offers(board, cell)) await hands.press(captain, board, cell.charAt(0));
    await hands.press(captain, board, cell, `cell ${cell}`);
  }

  /** A hunt has no public board, so nothing else would tell of a move whose answer was lost. */
  async #lookUp(peek: Peek): Promise<void> {
    await sleep(PATIENCE);
    const stored = await peek();
    if (!stored) return;
    this.#isOver = stored.winner !== null;
    for (const { seat, shots } of stored.volleys)
      for (const { cell } of seat === 0 ? shots : []) this.#fired.add(cell);
  }
}

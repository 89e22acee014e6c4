import { createHash } from 'node:crypto';
import type { Call, Channel, Guild, Message, StandIn } from '../../sandbox/stand-in.js';
import type { Cup } from './cup.js';
import { type Duel, readerOf } from './duel.js';
import type { Sighting } from './evidence.js';
import type { LoneGame } from './lone.js';
import type { Raid } from './raid.js';
import { peopleIn } from './reading.js';

/** Shows each match's players, and adds to its story, every message that the bot writes about it. */
export class Witness {
  /** By the id or number of a match, its channel, a message of it, or a captain who is in no other. */
  readonly #duels = new Map<string, Duel>();
  /** By server. */
  readonly #cups = new Map<Guild | undefined, Cup>();
  /** Raids and lone games, by server or by group chat. */
  readonly #raids = new Map<Guild | Channel, Raid | LoneGame>();
  readonly #seen = new WeakSet<Message>();

  constructor(private readonly discord: StandIn) {
    const arrivals = new WeakMap<Call, number>();
    discord.faults.decide((call) => void arrivals.set(call, performance.now()));
    // A request is reported straight after the messages that it wrote.
    const written: Message[] = [];
    discord.onMessage((message) => void written.push(message));
    discord.onCall((call) => {
      for (const message of written.splice(0)) {
        const sentAt = arrivals.get(call) ?? performance.now();
        this.#note(message, { ...this.#read(message), sentAt, lost: call.fault?.afterActing ?? false });
      }
    });
  }

  follow(duel: Duel): void {
    const { captains, habits, channel } = duel.cast;
    const ids = [duel.matchId, channel.id, captains[0].id, habits[1] === 'taps' ? undefined : captains[1].id];
    for (const id of ids) if (id) this.#duels.set(id, duel);
  }

  followCup(cup: Cup): void {
    this.#cups.set(cup.field.channel.guild, cup);
    // A pairing that gets no thread shares its channel, so it is known by its number and its captains.
    cup.on('pairing', (duel) => {
      for (const id of [duel.matchId, ...duel.cast.captains.map((user) => user.id)])
        if (id) this.#duels.set(id, duel);
    });
  }

  followRaid(raid: Raid | LoneGame, channel: Channel): void {
    this.#raids.set(channel.guild ?? channel, raid);
  }

  #note(message: Message, sighting: Sighting): void {
    const { id, channel, deleted } = message;
    const { text, audience } = sighting;
    const raid = this.#raids.get(channel.guild ?? channel);
    if (raid) {
      raid.see(message, sighting);
      return;
    }
    if (this.#cups.get(channel.guild)?.see(message, sighting)) return;
    const matchId = message.buttons.at(-1)?.custom_id?.split(':')[1];
    // A message to someone who is in two matches names the opponent, if it shows anything.
    // A place in an arena, as in "**#2** of 8", is no match's number.
    const number = this.#cups.has(channel.guild) ? /#\d+\b(?!\*\* of )/.exec(text)?.[0] : undefined;
    const numbered = number && `${channel.guild?.id}${number}`;
    const linked = /\/channels\/[^/]+\/(\d+)/.exec(text)?.[1];
    const duel = [id, matchId, numbered, linked, channel.id, ...peopleIn(text), audience, channel.parent?.id]
      .map((each) => this.#duels.get(each ?? ''))
      .find(Boolean);
    if (!duel) {
      if (audience === null) this.discord.violations.push(`A public message belongs to no match: ${text}`);
      return;
    }
    for (const key of [id, numbered]) if (key) this.#duels.set(key, duel);
    if (!deleted || !duel.story.deleted.includes(id)) duel.see(message, sighting);
  }

  #read(message: Message): Omit<Sighting, 'sentAt' | 'lost'> {
    const { id, pinged, exposedArguments } = message;
    const { text, rows, files } = message.deleted ? { text: '', rows: [], files: [] } : message;
    const isNew = !this.#seen.has(message);
    this.#seen.add(message);
    return {
      messageId: id,
      audience: readerOf(message)?.id ?? null,
      text,
      details: JSON.stringify([rows, files.map(({ name, description }) => [name, description])]),
      exposed: readerOf(message) ? '' : Object.values(exposedArguments).join(' '),
      files: files.map(({ bytes = '' }) => createHash('sha1').update(bytes).digest('hex')),
      pinged: isNew ? pinged.map((user) => user.id) : [],
      at: performance.now(),
    };
  }
}

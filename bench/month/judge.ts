import type { Message, User } from '../../sandbox/stand-in.js';
import { turnOf } from '../../src/game/match.js';
import type { Row } from '../speed/figures.js';
import type { Entry } from './ledger.js';
import type { Member } from './member.js';
import {
  asksToFire,
  asksToPlace,
  isBoard,
  isCall,
  isReminder,
  linkIn,
  numberIn,
  offered,
} from './reading.js';
import type { Server } from './server.js';

interface Ping {
  readonly user: User;
  readonly at: number;
  readonly number: number | undefined;
  readonly isReminder: boolean;
}

/** Watches the channel, and holds it and the database against the four targets. */
export class Judge {
  /** The match that each public message is about. */
  readonly #numbers = new Map<string, number | undefined>();
  readonly #pings: Ping[] = [];
  readonly #dead = new Map<Message, string>();

  constructor(
    private readonly server: Server,
    private readonly members: readonly Member[],
  ) {
    server.discord.onMessage((message) => {
      if (message.ephemeral || this.#numbers.has(message.id)) return;
      const number = numberIn(message.text) ?? this.#numbers.get(linkIn(message) ?? '');
      this.#numbers.set(message.id, number);
      for (const user of message.pinged)
        this.#pings.push({ user, at: message.postedAt, number, isReminder: isReminder(message) });
    });
  }

  /** Notes every message that offers something dead just now, even if it is deleted later. */
  inspect(): void {
    for (const message of this.#left()) {
      const fault = this.#faultOf(message);
      if (fault) this.#dead.set(message, fault);
    }
  }

  verdict(): Row[] {
    const { entries, byNumber } = this.server.ledger;
    const searches = this.members.flatMap((member) => member.searches.map((each) => byNumber.get(each ?? 0)));
    const battles = entries.filter(isBattle);
    const endingOf = (entry?: Entry): string =>
      entry ? (entry.match.ending?.reason ?? 'unfinished') : 'refused';
    const share = (
      all: readonly unknown[],
      failures: readonly string[],
      least: number,
    ): Omit<Row, 'measure'> => {
      const good = all.length - failures.length;
      const percent = (100 * good) / all.length;
      return {
        result: `${percent.toFixed(1)}%, ${good} of ${all.length}${tally(failures)}`,
        target: { text: `${least}%`, met: percent >= least },
      };
    };
    const extra = this.members.flatMap((member) => this.#extraPings(member));
    const busiest = Math.max(...this.members.map((member) => this.#pingRate(member)));
    return [
      {
        measure: 'Find opponent presses that lead to a battle',
        ...share(searches, searches.filter((entry) => !(entry && isBattle(entry))).map(endingOf), 90),
      },
      {
        measure: 'Battles that end by the last shot',
        ...share(
          battles,
          battles.map(endingOf).filter((reason) => reason !== 'sunk'),
          95,
        ),
      },
      {
        measure: 'Messages that offer something dead',
        result: `${this.#dead.size}, with ${this.#left().length} left in all${tally([...this.#dead.values()])}`,
        target: { text: 'none', met: this.#dead.size === 0 },
      },
      {
        measure: 'Pings beyond one a visit for a match',
        result: `${extra.length} of ${this.#pings.length}${tally(extra)}`,
        target: { text: 'none', met: extra.length === 0 },
      },
      {
        measure: 'Pings a visit for a match, on average, for the most pinged member',
        result: busiest.toFixed(2),
      },
    ];
  }

  #left(): Message[] {
    return this.server.channel.messages.filter(({ ephemeral }) => !ephemeral);
  }

  #faultOf(message: Message): string | false {
    const { ledger, channel } = this.server;
    const entry = ledger.byNumber.get(this.#numbers.get(message.id) ?? 0);
    if (!entry) throw new Error(`Cannot tell which match this is about: ${message.text}`);
    const { match, captains } = entry;
    const labels = offered(message);
    const link = linkIn(message);
    const firer = match.phase === 'battle' ? captains[turnOf(match)] : null;
    if (isCall(message) && match.phase !== 'challenge') return 'call to a closed challenge';
    if (match.phase === 'over' && captains[1] === null) return 'challenge that nobody took';
    if (labels.includes('Accept') && match.phase !== 'challenge') return 'offer to accept';
    if ((asksToPlace(message) || labels.includes('Quick start')) && match.phase !== 'placement')
      return 'offer to place';
    if (isBoard(message) && firer === null) return 'offer to fire';
    if (this.members.some(({ user }) => user.id !== firer && asksToFire(message, user))) return 'past turn';
    return link !== undefined && !channel.messagesById.has(link) && 'broken link';
  }

  /** A member's pings by match. Each belongs to the visit that was under way, or else to the next. */
  #pingsOf({ user, stays }: Member): (Ping & { visit: number })[][] {
    const pings = this.#pings
      .filter((ping) => ping.user === user)
      .map((ping) => ({ ...ping, visit: stays.filter(({ to }) => to < ping.at).length }));
    const numbers = new Set(pings.map(({ number }) => number));
    return [...numbers].map((number) => pings.filter((ping) => ping.number === number));
  }

  /** The kind of each ping that followed another for the same match and visit. */
  #extraPings(member: Member): string[] {
    return this.#pingsOf(member)
      .flatMap((pings) => pings.filter(({ visit }, nth) => visit === pings[nth - 1]?.visit))
      .map(({ isReminder, at, visit }) => {
        if (isReminder) return 'reminder';
        return at >= (member.stays[visit]?.from ?? Infinity) ? 'during the visit' : 'while away';
      });
  }

  /** Pings divided by visits, where a match counts the visits from its first ping to its last. */
  #pingRate(member: Member): number {
    const byMatch = this.#pingsOf(member);
    const visits = byMatch.map((pings) => (pings.at(-1)?.visit ?? 0) - (pings[0]?.visit ?? 0) + 1);
    return byMatch.flat().length / (visits.reduce((sum, each) => sum + each, 0) || 1);
  }
}

function isBattle({ match }: Entry): boolean {
  return match.ready.every(Boolean) && match.fleets.every((fleet) => fleet.length > 0);
}

function tally(kinds: readonly string[]): string {
  const counts = [...new Set(kinds)]
    .sort()
    .map((kind) => `${kind}: ${kinds.filter((it) => it === kind).length}`);
  return counts.length > 0 ? ` (${counts.join(', ')})` : '';
}

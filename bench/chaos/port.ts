import type { Answer, Channel, Guild, StandIn, User } from '../../sandbox/stand-in.js';
import { pick, type Random } from '../../src/game/random.js';
import { DUEL_MODES, type DuelMode } from '../../src/game/rules.js';
import { bySeat } from '../../src/game/seat.js';
import type { FormatName } from '../../src/game/tournament/formats.js';
import { Cup } from './cup.js';
import { type Cast, Duel } from './duel.js';
import { canPost, type LoneKind, type Venue } from './evidence.js';
import type { Stage } from './hands.js';
import { LoneGame } from './lone.js';
import { drawPlan, type Finale, type Terms } from './plan.js';
import { Raid } from './raid.js';
import { NAME_PREFIX } from './reading.js';

/** Twelve matches visit them all. */
const VENUES: readonly Venue[] = [
  ...(['single', 'channel', 'group DM', 'thread', 'single', 'no bot'] as const),
  ...(['single', 'commands only', 'single', "friend's DM", 'single', 'private thread'] as const),
];
/** This count shares no factor with that of the venues, so all combinations come up. */
const FINALES: readonly Finale[] = [
  ...(['sunk', 'last-shot', 'resignations', 'timeout'] as const),
  ...(['moderator', 'resignations', 'sunk'] as const),
];
const RAID_MODES: readonly DuelMode[] = ['arsenal', 'salvo', 'harbor', 'sea-battle', 'classic'];
const LONE_MODES: Record<LoneKind, readonly DuelMode[]> = {
  computer: ['arsenal', 'harbor', 'sea-battle', 'classic'],
  solo: ['classic', 'arsenal'],
  daily: ['arsenal'],
};
const PER_SERVER = 10;
/** A knockout has enough for byes and three rounds, and an arena enough for a change of opponents. */
const ENTRANTS = { knockout: 5, arena: 4 };

interface Server {
  readonly guild: Guild;
  readonly lobby: Channel;
  readonly moderator: User;
  /** Plays in every other match. */
  readonly regular: User;
  tables: number;
}

/** Fills Discord with servers, chats and people: a channel for each match, and no pair of captains twice. */
export class Port {
  readonly #servers = new Map<Venue, Server>();
  readonly #chores: (() => Promise<Answer>)[] = [];
  readonly #closedDms: User[] = [];
  #guilds = 0;

  constructor(
    private readonly discord: StandIn,
    private readonly stage: Stage,
    private readonly random: Random,
    private readonly clocks: boolean,
  ) {
    discord.application.userInstall = true;
  }

  duel(nth: number): Duel {
    const venue = VENUES[nth % VENUES.length] ?? 'single';
    const terms = this.#terms(nth, venue);
    const name = `match ${nth + 1} (${venue}, ${terms.mode})`;
    const cast = venue.endsWith('DM') ? this.#inChat(venue) : this.#inServer(venue, `match-${nth + 1}`);
    const [first] = cast.captains;
    if (cast.elsewhere[0].includes(first.dm) && this.random(5) === 0) {
      this.#chores.push(() => first.command(first.dm, 'preferences', { dm: true }));
      if (this.stage.strikes('closed DMs', 30, this.random)) this.#closedDms.push(first);
    }
    const plan = drawPlan(this.random, terms, canPost(venue));
    return new Duel({ name, plan, venue, shard: shardOf(this.discord, cast.channel.guild) }, cast);
  }

  cup(nth: number, format: FormatName, random: Random): Cup {
    const guild = this.#guild();
    const field = {
      channel: guild.addChannel('cup'),
      organiser: this.#person(guild),
      entrants: Array.from({ length: ENTRANTS[format] }, () => this.#person(guild)),
      mode: DUEL_MODES[(nth + (format === 'arena' ? 1 : 0)) % DUEL_MODES.length] ?? 'harbor',
      format,
    };
    return new Cup(`${format} ${nth + 1}`, shardOf(this.discord, guild), field, this.stage, random);
  }

  /** Five raids in each kind of place bring every mode to both. */
  raid(nth: number, place: 'server' | 'group DM', random: Random): Raid {
    const guild = place === 'server' ? this.#guild() : undefined;
    const members = [this.#person(guild), this.#person(guild), this.#person(guild)] as const;
    if (!guild) members[0].installApp();
    const mode = RAID_MODES[(nth + (guild ? 0 : 1)) % RAID_MODES.length] ?? 'arsenal';
    const channel = guild ? guild.addChannel('raid') : this.discord.addGroup(...members);
    const outsider = guild ? { user: this.#person(guild), channel: guild.addChannel('lobby') } : null;
    const about = { name: `raid ${nth + 1} (${place}, ${mode})`, shard: shardOf(this.discord, guild) };
    return new Raid(about, { mode, channel, members, outsider }, this.stage, random);
  }

  loneGame(nth: number, kind: LoneKind, random: Random): LoneGame {
    const guild = this.#guild();
    const mode = LONE_MODES[kind][nth % LONE_MODES[kind].length] ?? 'arsenal';
    const table = { kind, mode, channel: guild.addChannel(kind), captain: this.#person(guild) };
    const about = { name: `${kind} game ${nth + 1} (${mode})`, shard: shardOf(this.discord, guild) };
    return new LoneGame(about, table, this.stage, random);
  }

  /** Makes the settings and preferences, once the bot runs. */
  async prepare(): Promise<void> {
    for (const chore of this.#chores) {
      while ((await chore()).kind !== 'reply')
        if (this.stage.pace.over) throw new Error('The bot does not answer.');
    }
    for (const user of this.#closedDms) user.acceptsDms = false;
  }

  /** The shards get one each in turn. */
  #guild(bot: boolean | 'commands' = true): Guild {
    const shard = this.#guilds++ % this.discord.settings.shards;
    for (;;) {
      const guild = this.discord.addGuild('Harbor', { bot });
      if (shardOf(this.discord, guild) === shard) return guild;
      this.discord.nextId();
    }
  }

  #person(guild?: Guild): User {
    const user = guild ? guild.addMember('Captain') : this.discord.addUser('Captain');
    user.rename(`${NAME_PREFIX}${user.id}`);
    return user;
  }

  #terms(nth: number, venue: Venue): Terms {
    // The modes move on by one with each round of the venues, so that every venue sees every mode.
    const mode = DUEL_MODES[(nth + Math.floor(nth / VENUES.length)) % DUEL_MODES.length] ?? 'harbor';
    const wanted = FINALES[nth % FINALES.length] ?? 'sunk';
    const isPossible = wanted === 'timeout' ? this.clocks : wanted !== 'moderator' || canPost(venue);
    const finale = isPossible ? wanted : pick(['sunk', 'resignations'] as const, this.random);
    // Most of those that are fought to the end are short, so that a run has many endings.
    const short = (finale === 'sunk' || finale === 'last-shot') && nth % 11 !== 0;
    return { mode, finale, short, blitz: finale === 'timeout' || (this.clocks && this.random(10) === 0) };
  }

  #inChat(venue: Venue): Cast {
    const captains = [this.#person(), this.#person()] as const;
    const bystander = venue === 'group DM' ? this.#person() : null;
    const channel = bystander
      ? this.discord.addGroup(...captains, bystander)
      : captains[0].dmWith(captains[1]);
    return { ...installedBy(captains[0]), captains, bystander, channel };
  }

  #inServer(venue: Venue, name: string): Cast {
    const server = this.#server(venue);
    const { guild, lobby, moderator: bystander, regular } = server;
    const isRegular = server.tables++ % 2 === 1;
    const captains = [this.#person(guild), isRegular ? regular : this.#person(guild)] as const;
    const channel =
      venue === 'private thread'
        ? lobby.addPrivateThread(name, [...captains, bystander])
        : guild.addChannel(name);
    if (venue === 'no bot') return { ...installedBy(captains[0]), captains, bystander, channel };
    if (canPost(venue) && this.stage.strikes('uploads forbidden', 10, this.random))
      channel.deny(this.discord.bot, 'AttachFiles');
    const elsewhere = bySeat((seat) => (venue === 'commands only' ? [lobby] : [lobby, captains[seat].dm]));
    return { captains, habits: ['types', isRegular ? 'taps' : 'types'], bystander, channel, elsewhere };
  }

  #server(venue: Venue): Server {
    const known = this.#servers.get(venue);
    if (known && known.tables < PER_SERVER) return known;
    const guild = this.#guild(venue === 'commands only' ? 'commands' : venue !== 'no bot');
    const lobby = guild.addChannel('lobby');
    const moderator = guild.addMember('Moderator', { permissions: 'ManageGuild' });
    if (venue === 'channel' || venue === 'thread')
      this.#chores.push(() => moderator.command(lobby, 'admin settings', { reports: venue }));
    const server = { guild, lobby, moderator, regular: this.#person(guild), tables: 0 };
    this.#servers.set(venue, server);
    return server;
  }
}

export function shardOf(discord: StandIn, guild: Guild | undefined): number {
  return guild ? Number(BigInt(guild.id) >> 22n) % discord.settings.shards : 0;
}

/** Only the challenger has the app. */
function installedBy(challenger: User): Pick<Cast, 'habits' | 'elsewhere'> {
  challenger.installApp();
  return { habits: ['types', 'no commands'], elsewhere: [[challenger.dm], []] };
}

import type { Answer, StandIn, User } from '../../sandbox/stand-in.js';
import type { Random } from '../../src/game/random.js';
import { Duel } from './duel.js';
import type { Stage } from './hands.js';
import { drawPlan, FINALES } from './plan.js';

const PER_SERVER = 10;
const STYLES = ['channel', 'thread', 'channel', 'single'] as const;

export interface Port {
  readonly duels: Duel[];
  /** The settings and preferences, to be made once the bot runs. */
  prepare(): Promise<void>;
}

/** Fills Discord with servers and people: a channel for each match, and no pair of captains twice. */
export function buildPort(discord: StandIn, matches: number, stage: Stage, random: Random): Port {
  const { shards } = discord.settings;
  const perServer = Math.min(PER_SERVER, Math.ceil(matches / STYLES.length));
  const duels: Duel[] = [];
  const chores: (() => Promise<Answer>)[] = [];
  const closedDms: User[] = [];

  for (let server = 0; duels.length < matches; server++) {
    const shard = (server + Math.floor(server / STYLES.length)) % shards;
    let guild = discord.addGuild();
    while (Number(BigInt(guild.id) >> 22n) % shards !== shard) {
      discord.nextId();
      guild = discord.addGuild();
    }
    const reports = STYLES[server % STYLES.length] ?? 'channel';
    const lobby = guild.addChannel('lobby');
    const moderator = guild.addMember('Moderator', { permissions: 'ManageGuild' });
    const regular = guild.addMember('Regular');
    chores.push(() => moderator.command(lobby, 'admin settings', { reports }));

    for (let table = 0; table < perServer && duels.length < matches; table++) {
      const name = `match ${duels.length + 1}`;
      const first = guild.addMember('Blue');
      const second = table % 2 === 1 ? regular : guild.addMember('Orange');
      const channel = guild.addChannel(name);
      if (stage.strikes('uploads forbidden', 10, random)) channel.deny(discord.bot, 'AttachFiles');
      if (random(5) === 0) {
        chores.push(() => first.command(lobby, 'preferences', { dm: true }));
        if (stage.strikes('closed DMs', 30, random)) closedDms.push(first);
      }
      const plan = drawPlan(random, FINALES[(server + table) % FINALES.length]);
      const story = {
        name,
        plan,
        captains: [first.id, second.id] as const,
        shard,
        single: reports === 'single',
      };
      duels.push(
        new Duel(
          { ...story, acts: [], sightings: [], stored: [] },
          { captains: [first, second], regular: second === regular, moderator, channel, lobby },
        ),
      );
    }
  }
  return {
    duels,
    async prepare(): Promise<void> {
      for (const chore of chores) {
        while ((await chore()).kind !== 'reply')
          if (stage.pace.over) throw new Error('The bot does not answer.');
      }
      for (const user of closedDms) user.acceptsDms = false;
    },
  };
}

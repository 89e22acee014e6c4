import type { AnyThreadChannel } from 'discord.js';
import { Events, RequestMethod, Routes } from 'discord.js';
import type { Settings } from '../host/settings.js';
import type { Downtime } from '../runtime/downtime.js';
import { Scheduler } from '../runtime/scheduler.js';
import type { Tasks } from '../runtime/tasks.js';
import { finishReset } from '../service/competition/leaderboard.js';
import { notePresence } from '../service/guilds.js';
import { moveOutOfThread, type Uptime } from '../service/matches/rulings.js';
import { finishForgetting } from '../service/people/leaving.js';
import { SECOND } from '../service/time.js';
import { recheckTournaments } from '../service/tournaments/upkeep.js';
import { eraseExpired, type Shards, tidyServers } from '../service/upkeep.js';
import { showEnding } from './answering/changes.js';
import type { BotContext } from './answering/context.js';
import { postDigest, postSeason } from './features/home/posts.js';
import { runTournament } from './features/tournament/chore.js';
import { postNotice } from './features/tournament/notices.js';
import type { Gateway } from './startup/gateway.js';
import type { Api } from './transport/api.js';

// Connects the scheduler, which knows nothing of Discord, to the bot.

/** For this long after an outage, its backlog of reports and pings may keep other work waiting. */
const CATCHING_UP = 15 * SECOND;

export function shardsOf({ shards }: Settings): Shards {
  return shards ?? { count: 1, ids: [0] };
}

export function uptimeOf(gateway: Gateway, api: Api, downtime: Downtime): Uptime {
  let confirming: Promise<Date | null> | null = null;
  const confirm = async (): Promise<Date | null> => {
    const request = api.asBot({ method: RequestMethod.Get, fullRoute: Routes.user() });
    const [aliveAt] = await Promise.all([gateway.aliveAt(), request.catch(() => {})]);
    confirming = null;
    return downtime.isFailing() ? null : new Date(aliveAt);
  };
  return {
    playableSince(venue): Date | null {
      if (venue.kind !== 'server' || venue.reach === 'commands') return downtime.lastEnd(null);
      return gateway.client.guilds.cache.get(venue.guildId)?.available
        ? downtime.lastEnd(venue.guildId)
        : null;
    },
    downtimeSince: (time) => downtime.since(time),
    isCatchingUp: () => api.isCrowded && downtime.wasWithin(CATCHING_UP),
    confirm(): Promise<Date | null> {
      confirming ??= confirm();
      return confirming;
    },
  };
}

export function scheduleFor(bot: BotContext, shards: Shards, downtime: Downtime, tasks: Tasks): Scheduler {
  const { client, service, announcer, uptime } = bot;
  // `GuildDelete` means that the bot was removed. A server's outage raises a different event.
  client.on(Events.GuildDelete, ({ id }) =>
    tasks.start('note a removal', () => notePresence(service, id, false)),
  );
  client.on(Events.GuildCreate, ({ id }) =>
    tasks.start('note a return', () => notePresence(service, id, true)),
  );
  const leaveThread = ({ id, guildId }: AnyThreadChannel): void =>
    tasks.start('move matches out of a thread', async () => {
      const venue = { kind: 'server', guildId, channelId: id, reach: 'bot' } as const;
      for (const match of await moveOutOfThread(service, venue, id)) await announcer.announce(match);
      await recheckTournaments(service, guildId);
    });
  client.on(Events.ThreadDelete, leaveThread);
  client.on(Events.ThreadUpdate, (before, thread) => thread.locked && !before.locked && leaveThread(thread));
  client.on(Events.ChannelDelete, (channel) => {
    if (!channel.isDMBased())
      tasks.start('note a deleted channel', () => recheckTournaments(service, channel.guildId));
  });
  const owns = (guildId: string): boolean =>
    shards.ids.includes(Number((BigInt(guildId) >> 22n) % BigInt(shards.count)));

  return new Scheduler({
    ...{ service, downtime, tasks, uptime },
    async tidy(): Promise<void> {
      await tidyServers(service, uptime, (id) => (owns(id) ? client.guilds.cache.has(id) : null));
      if (shards.ids.includes(0)) await eraseExpired(service);
    },
    messenger: {
      shards,
      chores: {
        block: (id) => bot.blocks.enforce(id, (ended) => showEnding(bot, ended)),
        forget: (id) => finishForgetting(service, id, (ended) => showEnding(bot, ended)).then(() => null),
        reset: (subject) => finishReset(service, subject).then(() => null),
        dm: (subject) => bot.dms.update(subject),
        tournament: (id) => runTournament(bot, id),
        notice: (subject) => postNotice(bot, subject),
        digest: (subject) => postDigest(bot, subject),
        season: (guildId) => postSeason(bot, guildId),
      },
      announce: (match) => announcer.announce(match),
      isAnnouncing: (matchId) => announcer.isAnnouncing(matchId),
      tick(): void {
        bot.lanes.tick();
        bot.privateBoards.tick();
        if (bot.blocks.isStale) tasks.start('read the blocks', () => bot.blocks.read());
      },
    },
  });
}

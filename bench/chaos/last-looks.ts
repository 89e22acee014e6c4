import type { Channel, StandIn } from '../../sandbox/stand-in.js';
import { secureRandom } from '../../src/game/random.js';
import { createLog } from '../../src/host/log.js';
import { botCanPost } from '../../src/service/handle.js';
import { findMatch } from '../../src/service/matches/lookup.js';
import { createService } from '../../src/service/service.js';
import { findTournament } from '../../src/service/tournaments/lookup.js';
import type { Database } from '../../src/store/database/index.js';
import { PUBLIC_KINDS } from '../../src/store/record.js';
import { causesIn } from './causes.js';
import { Easel } from './drawings.js';
import type { LastLook } from './evidence.js';
import { shardOf } from './port.js';

/** Sets the live messages of every finished match, and of every tournament, beside fresh drawings. */
export async function lookAtEverything(discord: StandIn, database: Database): Promise<LastLook[]> {
  const log = createLog('error');
  const service = createService({ database, log, now: () => new Date(), random: secureRandom });
  const easel = new Easel(discord, service);
  const shardIn = (channel: Channel | undefined): number => shardOf(discord, channel?.guild);
  const places = new Map([...discord.interactions.values()].map(({ id, action }) => [id, action.channel]));
  const looks: LastLook[] = [];

  // A request that was tried again may have opened a second match, which nobody played and whose clock still runs.
  const rows = await database.run((tables) =>
    tables.match.findMany({
      where: { kind: { in: [...PUBLIC_KINDS] }, finishedAt: { not: null } },
    }),
  );
  for (const { id, kind, channelId, finishedAt, revision } of rows) {
    const match = await findMatch(service, id);
    const home = discord.channels.get(channelId ?? '');
    const name = `${kind} ${id} in ${home?.name}`;
    if (!match) continue;
    const { lastCause } = await database.run((tables) => causesIn(tables, { id, revision }));
    const isOwed = !botCanPost(match.venue) && match.announced < match.news;
    for (const drawing of await easel.match(match)) {
      const use = drawing.kind === 'private board' ? easel.lastUseOf(drawing.messageId) : undefined;
      const following = use && {
        shard: shardIn(use.action.channel),
        usedAt: use.createdAt - performance.timeOrigin,
        changedAt: Number(finishedAt) - performance.timeOrigin,
        changedOn: shardIn(places.get(lastCause ?? '') ?? home),
      };
      looks.push({
        ...drawing,
        name,
        awaitsPress: isOwed && drawing.kind === 'public board',
        following: following ?? null,
      });
    }
  }

  for (const { id } of await database.run((tables) => tables.tournament.findMany({ select: { id: true } }))) {
    const tournament = await findTournament(service, id);
    for (const drawing of tournament ? await easel.card(tournament) : [])
      looks.push({ ...drawing, name: tournament?.settings.name ?? id, awaitsPress: false, following: null });
  }
  return looks;
}

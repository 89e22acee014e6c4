import type { Db } from './database/index.js';

// A subscription is a member's Notify me in one server. The server's lock covers its subscriptions.

export interface Subscriber {
  readonly guildId: string;
  readonly captainId: string;
}

/** When the subscriber was last mentioned, or null if they have no subscription. */
export async function lastMention(db: Db, subscriber: Subscriber): Promise<Date | null> {
  return (await db.subscription.findFirst({ where: subscriber }))?.mentionedAt ?? null;
}

export async function addSubscription(db: Db, subscriber: Subscriber, mentionedAt: Date): Promise<void> {
  await db.subscription.create({ data: { ...subscriber, mentionedAt } });
}

export async function dropSubscription(db: Db, subscriber: Subscriber): Promise<void> {
  await db.subscription.deleteMany({ where: subscriber });
}

export async function dropSubscriptionsOf(db: Db, captainId: string): Promise<void> {
  await db.subscription.deleteMany({ where: { captainId } });
}

/** Subscribers with pings on who have had no mention after `since`, least recently mentioned first. */
export async function restedSubscribers(
  db: Db,
  guildId: string,
  { since, except, take }: { since: Date; except: readonly string[]; take?: number },
): Promise<string[]> {
  const rows = await db.subscription.findMany({
    where: {
      guildId,
      mentionedAt: { lte: since },
      captainId: { notIn: [...except] },
      captain: { pings: true },
    },
    orderBy: [{ mentionedAt: 'asc' }, { captainId: 'asc' }],
    ...(take && { take }),
  });
  return rows.map(({ captainId }) => captainId);
}

/** Records a mention of each of these subscribers, unless they have a later one. */
export async function stampMentions(
  db: Db,
  guildId: string,
  ids: readonly string[],
  mentionedAt: Date,
): Promise<void> {
  await db.subscription.updateMany({
    where: { guildId, captainId: { in: [...ids] }, mentionedAt: { lt: mentionedAt } },
    data: { mentionedAt },
  });
}

import { allowanceUses, type Subject, spendAllowance } from '../store/allowances.js';
import { saveCaptain } from '../store/captains.js';
import type { Db } from '../store/database/index.js';
import { eraseUnusedNames } from '../store/erasure.js';
import { lockGuild } from '../store/locks.js';
import {
  addSubscription,
  dropSubscription,
  lastMention,
  restedSubscribers,
  stampMentions,
} from '../store/subscriptions.js';
import { query, transact } from './database.js';
import type { Person, Service } from './service.js';
import { after, HOUR } from './time.js';

// Notify me: members who ask to be mentioned when someone in their server wants a game.

const MAX_MENTIONS = 20;
/** The least time between two mentions of one member in one server, for a challenge or for a tournament. */
const REST = 3 * HOUR;
const NEVER = new Date(0);

export async function isSubscribed(service: Service, guildId: string, captainId: string): Promise<boolean> {
  return (await query(service, (db) => lastMention(db, { guildId, captainId }))) !== null;
}

/** Starts or ends a subscription. An allowance remembers a recent mention, so that `REST` still applies. */
export function setSubscription(
  service: Service,
  guildId: string,
  person: Person,
  isOn: boolean,
): Promise<void> {
  const subscriber = { guildId, captainId: person.id };
  const rest: Subject = ['mentioned', guildId, person.id];
  const now = service.now();
  return transact(service, async (db) => {
    await lockGuild(db, guildId);
    const mentionedAt = await lastMention(db, subscriber);
    if (isOn === (mentionedAt !== null)) return;
    await saveCaptain(db, person);
    if (mentionedAt === null) {
      const restsUntil = (await allowanceUses(db, rest, now)).at(-1);
      return addSubscription(db, subscriber, restsUntil ? after(restsUntil, -REST) : NEVER);
    }
    if (after(mentionedAt, REST) > now) await spendAllowance(db, rest, after(mentionedAt, REST));
    await dropSubscription(db, subscriber);
    await eraseUnusedNames(db, [person.id]);
  });
}

/**
 * Picks the subscribers to mention now, leaving out `except`, and records their mention. It must run in a
 * transaction. It locks the server, so that two calls never pick the same member.
 */
export async function claimMentions(
  db: Db,
  guildId: string,
  except: readonly string[],
  now: Date,
): Promise<string[]> {
  await lockGuild(db, guildId);
  const ids = await restedSubscribers(db, guildId, { since: after(now, -REST), except, take: MAX_MENTIONS });
  await stampMentions(db, guildId, ids, now);
  return ids;
}

/**
 * Picks whom a tournament's reminder mentions besides its `entrants`: those who entered `lastWeek`, and then
 * subscribers. Reminders have an allowance of their own, so that challenges and reminders never use up each
 * other's. It must run in a transaction that has locked the server.
 */
export async function claimGuests(
  db: Db,
  guildId: string,
  { entrants, lastWeek }: Record<'entrants' | 'lastWeek', readonly string[]>,
  now: Date,
): Promise<string[]> {
  const claim = async (candidates: readonly string[], most: number): Promise<string[]> => {
    const ids: string[] = [];
    for (const id of candidates) {
      if (ids.length === most) break;
      const rest: Subject = ['reminded', guildId, id];
      if (entrants.includes(id) || (await allowanceUses(db, rest, now)).length > 0) continue;
      await spendAllowance(db, rest, after(now, REST));
      ids.push(id);
    }
    return ids;
  };
  const regulars = await claim(lastWeek, lastWeek.length);
  const subscribers = await claim(
    await restedSubscribers(db, guildId, { since: now, except: [] }),
    MAX_MENTIONS,
  );
  // Those who were left out come first next time. The stamp is backdated so that it holds back no challenge.
  await stampMentions(db, guildId, subscribers, after(now, -REST));
  return [...regulars, ...subscribers];
}

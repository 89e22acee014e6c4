import { bySeat, SEATS } from '../game/seat.js';
import {
  type Captain,
  captainsById,
  knownIn,
  type Person,
  type Preferences,
  renameCaptain,
  STRANGER,
  saveCaptain,
  setDmState,
} from '../store/captains.js';
import type { Db } from '../store/database/index.js';
import { gunnersOf } from '../store/raids.js';
import type { Listing } from '../store/record.js';
import { query } from './database.js';
import type { NamedListing, People } from './handle.js';
import { guildOf } from './handle.js';
import { hasCrew, userAt } from './seats.js';
import type { Service } from './service.js';

/**
 * Looks up names and preferences through the cache, with the names used in a server if one is given. If the
 * database fails it falls back on the defaults, because a name is not worth holding up a move's report for.
 */
export async function captainsNamed(
  service: Service,
  ids: readonly (string | null)[],
  guildId: string | null = null,
): Promise<(id: string | null) => Captain> {
  const known = new Map(ids.map((id) => [id, id === null ? STRANGER : service.captains.get(id)]));
  const missing = [...known.keys()].filter((id): id is string => id !== null && !known.get(id));
  try {
    const stored = missing.length > 0 ? await query(service, (db) => captainsById(db, missing)) : null;
    for (const id of missing) {
      const captain = stored?.get(id) ?? STRANGER;
      known.set(id, captain);
      service.captains.set(id, captain);
    }
  } catch (err) {
    service.log.warn({ err }, 'could not read preferences');
  }
  return (id) => {
    const captain = knownIn(guildId, known.get(id) ?? STRANGER);
    // Every ping and DM heeds these preferences, so someone whom the host has blocked gets neither.
    return id !== null && service.blockedAt.has(id) ? { ...captain, pings: false, dm: 'off' } : captain;
  };
}

export async function peopleIn(
  service: Service,
  match: Pick<Listing, 'id' | 'seats' | 'venue'>,
): Promise<People> {
  const ids = bySeat((seat) => userAt(match, seat));
  const gunners = hasCrew(match) ? await query(service, (db) => gunnersOf(db, match.id)) : [];
  const everyone = [...ids, ...gunners.map(({ captainId }) => captainId)];
  const captains = await captainsNamed(service, everyone, guildOf(match.venue));
  return {
    captains: bySeat((seat) => captains(ids[seat])),
    gunners: gunners.map((gunner) => ({ ...gunner, name: captains(gunner.captainId).name })),
  };
}

export async function withNames(service: Service, listings: readonly Listing[]): Promise<NamedListing[]> {
  const ids = listings.flatMap((match) => SEATS.map((seat) => userAt(match, seat)));
  const captains = await captainsNamed(service, ids);
  return listings.map((match) => ({
    ...match,
    captains: bySeat((seat) => knownIn(guildOf(match.venue), captains(userAt(match, seat)))),
  }));
}

export async function findCaptain(service: Service, id: string): Promise<Captain> {
  return (await captainsNamed(service, [id]))(id);
}

/**
 * Returns the preferences of someone who has just acted, and updates their name and locale if those are
 * stored.
 */
export async function greet(service: Service, person: Person): Promise<Captain> {
  const captain = await findCaptain(service, person.id);
  const { name, username, member, locale = captain.locale } = person;
  const isCurrent =
    captain.name === (member?.globalName ?? name) &&
    knownIn(member?.guildId ?? null, captain).name === name &&
    captain.username === username &&
    captain.locale === locale;
  if (captain.name === null || isCurrent) return captain;
  return rewrite(service, person.id, (db) => renameCaptain(db, person)).catch(() => captain);
}

export function setPreferences(
  service: Service,
  person: Person,
  change: Partial<Preferences>,
): Promise<Captain> {
  return rewrite(service, person.id, (db) => saveCaptain(db, person, change));
}

export async function stopDms(service: Service, captainId: string, state: 'off' | 'closed'): Promise<void> {
  await rewrite(service, captainId, (db) => setDmState(db, captainId, state));
}

async function rewrite(service: Service, id: string, write: (db: Db) => Promise<void>): Promise<Captain> {
  await query(service, write);
  return findCaptain(service, id);
}

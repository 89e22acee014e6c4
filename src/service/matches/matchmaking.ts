import { ok, type Result, refuse } from '../../game/result.js';
import { type DuelMode, isPreset } from '../../game/rules.js';
import type { Db } from '../../store/database/index.js';
import { openChallengesIn } from '../../store/listings.js';
import { lockMatch } from '../../store/locks.js';
import type { DiscordVenue, Listing } from '../../store/record.js';
import { levelsBeaten } from '../../store/results.js';
import { LEVELS, type Level } from '../../strategy/index.js';
import { withNames } from '../captains.js';
import { query, transact } from '../database.js';
import { defaultMode, settingsAt } from '../guilds.js';
import type { MatchHandle, NamedListing } from '../handle.js';
import type { AnyRefusal } from '../refusal.js';
import { seatOf, userAt } from '../seats.js';
import type { Caller, Captain, Service } from '../service.js';
import { claimMentions } from '../subscriptions.js';
import { admitChallenge } from './admission.js';
import { accept, type Offer, offer, offerFor, type Setting } from './challenges.js';
import { findMatch, findUndamaged } from './lookup.js';

// Chooses for a member who only wants to play: a mode, a level of the computer, or an opponent.

/** The part of a wish that leaves every option at its default. */
export const DEFAULT_OPTIONS = { level: null, pace: null, strategy: null } as const;

/** The mode that a member last chose, or else the venue's default. */
export async function suggestedMode(
  service: Service,
  captain: Captain,
  venue: DiscordVenue,
): Promise<DuelMode> {
  return captain.mode ?? defaultMode(await settingsAt(service, venue));
}

/** The level above the best that a captain has beaten, or the top one. */
export async function suitedLevel(service: Service, captainId: string): Promise<Level> {
  const beaten = await query(service, (db) => levelsBeaten(db, captainId));
  return LEVELS[LEVELS.findLastIndex((level) => beaten.includes(level)) + 1] ?? 'admiral';
}

/** Whether the caller can see a channel. */
type Sees = (channelId: string) => boolean;

async function visibleChallenges(db: Db, venue: DiscordVenue, sees: Sees): Promise<Listing[]> {
  const open = await openChallengesIn(db, venue);
  return open.filter((each) => each.venue.kind !== 'web' && sees(each.venue.channelId));
}

/** The open challenges of other people that a member could take, newest first. */
export async function challengesFor(
  service: Service,
  memberId: string,
  venue: DiscordVenue,
  sees: Sees,
): Promise<NamedListing[]> {
  const open = await query(service, (db) => visibleChallenges(db, venue, sees));
  const others = open.filter((each) => seatOf(each, memberId) === null);
  return withNames(service, others);
}

export interface Search {
  readonly mode: DuelMode;
  readonly sees: Sees;
  /** Whether the caller has already been offered the challenges on other terms, and wants none of them. */
  readonly insists: boolean;
  /** Whether a new challenge may call the members who pressed Notify me. */
  readonly calls: boolean;
}

export interface Found {
  /**
   * `offered` means that the match is someone's challenge on other terms, and `waiting` that it is the
   * caller's own, which was already open.
   */
  readonly how: 'accepted' | 'offered' | 'waiting' | 'opened';
  readonly match: MatchHandle;
}

/**
 * Accepts the newest open challenge with the mode's usual rules, at any pace. Failing that, it finds one on
 * other terms to offer, or else the caller's own, or else it opens one.
 */
export async function findOpponent(
  service: Service,
  caller: Caller,
  setting: Setting,
  { mode, sees, insists, calls }: Search,
): Promise<Result<Found, AnyRefusal>> {
  const offered = offerFor(service, caller, setting, { ...DEFAULT_OPTIONS, mode, opponent: null });
  if (!offered.ok) return offered;
  const terms = { ...offered.value, settings: { ...offered.value.settings, ...(calls && { calls }) } };
  const isOwn = (match: Listing): boolean => seatOf(match, caller.id) !== null;
  const rank = (match: Listing): number => (isOwn(match) ? 2 : hasRulesOf(terms, match) ? 0 : 1);
  const tried = new Set<string>();
  const untried = async (db: Db): Promise<Listing[]> =>
    (await visibleChallenges(db, setting.venue, sees))
      .filter((each) => !tried.has(each.id) && (hasRulesOf(terms, each) || !(insists || isOwn(each))))
      .toSorted((a, b) => rank(a) - rank(b));

  for (;;) {
    for (const { id } of await query(service, untried)) {
      tried.add(id);
      const match = await findUndamaged(service, id);
      if (!match || match.phase === 'over') continue;
      if (isOwn(match)) return ok({ how: match.phase === 'challenge' ? 'waiting' : 'accepted', match });
      if (match.phase !== 'challenge') continue;
      if (!hasRulesOf(terms, match)) return ok({ how: 'offered', match });
      const accepted = await accept(service, caller, match);
      if (accepted.ok) return ok({ how: 'accepted', match: accepted.value });
      // The other half of a double tap may have accepted it first.
      const taken = await findMatch(service, id);
      if (taken && isOwn(taken)) return ok({ how: 'accepted', match: taken });
    }
    // The list is read again while the venue is locked. If a challenge has appeared, we go back and try it,
    // so that two members who ask together meet.
    const opened = await offer(service, caller, setting, terms, async (db) => {
      const matches = await untried(db);
      if (matches.length > 0) return refuse({ code: 'pair-pending', matches });
      return admitChallenge(db, caller, terms.guest, service.now());
    });
    if (opened.ok) return ok({ how: 'opened', match: opened.value });
    if (opened.refusal.code !== 'pair-pending') return opened;
  }
}

function hasRulesOf(terms: Offer, { rules, pilots }: Listing): boolean {
  return rules.mode === terms.rules.mode && isPreset(rules) && pilots[0] === terms.settings.pilots[0];
}

/** Claims the subscribers to call to an open challenge. There are none once it has been answered. */
export async function claimCall(service: Service, match: Listing): Promise<string[]> {
  const { id, venue, host } = match;
  if (venue.kind !== 'server') return [];
  return transact(service, async (db) =>
    (await lockMatch(db, id)) === 'challenge'
      ? claimMentions(db, venue.guildId, [userAt(match, host) ?? ''], service.now())
      : [],
  );
}

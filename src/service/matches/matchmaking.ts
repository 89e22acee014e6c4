import { ok, type Result, refuse } from '../../game/result.js';
import { type DuelMode, isPreset } from '../../game/rules.js';
import type { Db } from '../../store/database/index.js';
import { ownersMode } from '../../store/guilds.js';
import { openChallengesIn } from '../../store/listings.js';
import { lockMatch } from '../../store/locks.js';
import type { DiscordVenue, Listing } from '../../store/record.js';
import { levelsBeaten } from '../../store/results.js';
import { LEVELS, type Level } from '../../strategy/index.js';
import { query, transact } from '../database.js';
import type { MatchHandle } from '../handle.js';
import type { AnyRefusal } from '../refusal.js';
import { seatOf } from '../seats.js';
import type { Caller, Captain, Service } from '../service.js';
import { claimMentions } from '../subscriptions.js';
import { admitChallenge } from './admission.js';
import { accept, type Offer, offer, offerFor, type Setting } from './challenges.js';
import { findMatch, findUndamaged } from './lookup.js';

// Chooses for a member who only wants to play: a mode, a level of the computer, or an opponent.

/** The part of a wish that leaves every option at its default. */
export const DEFAULT_OPTIONS = { level: null, pace: null, strategy: null } as const;

/** The mode that a member last chose, or else the one that the server's owner chose, or else Arsenal. */
export async function suggestedMode(
  service: Service,
  captain: Captain,
  venue: DiscordVenue,
): Promise<DuelMode> {
  if (captain.mode) return captain.mode;
  const owners = venue.kind === 'server' ? await query(service, (db) => ownersMode(db, venue.guildId)) : null;
  return owners ?? 'arsenal';
}

/** The level above the best that a captain has beaten, or the top one. */
export async function suitedLevel(service: Service, captainId: string): Promise<Level> {
  const beaten = await query(service, (db) => levelsBeaten(db, captainId));
  return LEVELS[LEVELS.findLastIndex((level) => beaten.includes(level)) + 1] ?? 'admiral';
}

export interface Found {
  /** `waiting` means that the caller's own challenge was already open. */
  readonly how: 'accepted' | 'opened' | 'waiting';
  readonly match: MatchHandle;
}

/**
 * Accepts the newest open challenge on the mode's default terms, or else finds the caller's own, or else opens
 * one. It looks only in the channels that the caller `sees`.
 */
export async function findOpponent(
  service: Service,
  caller: Caller,
  setting: Setting,
  mode: DuelMode,
  sees: (channelId: string) => boolean,
): Promise<Result<Found, AnyRefusal>> {
  const offered = offerFor(service, caller, setting, { ...DEFAULT_OPTIONS, mode, opponent: null });
  if (!offered.ok) return offered;
  const terms = offered.value;
  const tried = new Set<string>();
  const untried = async (db: Db): Promise<Listing[]> =>
    (await openChallengesIn(db, setting.venue)).filter(
      (each) =>
        !tried.has(each.id) &&
        hasRulesOf(terms, each) &&
        each.venue.kind !== 'web' &&
        sees(each.venue.channelId),
    );
  const isOwn = (match: Listing): boolean => seatOf(match, caller.id) !== null;

  for (;;) {
    const listings = await query(service, untried);
    for (const { id } of [...listings.filter((each) => !isOwn(each)), ...listings.filter(isOwn)]) {
      tried.add(id);
      const match = await findUndamaged(service, id);
      if (!match || match.phase === 'over' || match.settings.pace !== terms.settings.pace) continue;
      if (isOwn(match)) return ok({ how: match.phase === 'challenge' ? 'waiting' : 'accepted', match });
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

/** Claims the subscribers to mention about the caller's challenge. There are none once it has been answered. */
export async function claimMentionsFor(
  service: Service,
  caller: Caller,
  { id, venue }: MatchHandle,
): Promise<string[]> {
  if (venue.kind !== 'server') return [];
  return transact(service, async (db) =>
    (await lockMatch(db, id)) === 'challenge'
      ? claimMentions(db, venue.guildId, [caller.id], service.now())
      : [],
  );
}

import type { Step } from '../../game/engine.js';
import { ok, type Result, refuse } from '../../game/result.js';
import { DUEL_MODES, type DuelMode, PRESETS } from '../../game/rules.js';
import { isStarter, raidIdIn, saveStarter } from '../../store/raids.js';
import { LEVELS, type Level } from '../../strategy/index.js';
import { query } from '../database.js';
import type { MatchHandle, PublicMatch } from '../handle.js';
import type { Changed } from '../refusal.js';
import type { Caller, Service } from '../service.js';
import { admitGame } from './admission.js';
import type { Setting } from './challenges.js';
import { findUndamaged } from './lookup.js';
import { alreadyAccepted, openMatch, type Proposal } from './opening.js';
import { pilotMove } from './pilots.js';
import { levelEarned } from './rematch.js';
import { type Official, stopMatch } from './stopping.js';

// A raid is a match between a channel's crew and the computer.

const [CREW, COMPUTER] = [0, 1] as const;

export const RAID_MODES: readonly DuelMode[] = DUEL_MODES.filter((mode) => mode !== 'split');

export interface RaidWish {
  readonly mode: DuelMode;
  readonly level: Level;
}

export const USUAL_RAID: RaidWish = { mode: 'arsenal', level: 'captain' };

/** Starts a raid, which is in battle at once. If the channel already has one, the refusal names it. */
export function startRaid(
  service: Service,
  caller: Caller,
  { venue, language, alone }: Setting,
  { mode, level }: RaidWish,
): Promise<Changed> {
  const start = (): Result<Step, never> => {
    const computerPlaced = pilotMove(service, alreadyAccepted(PRESETS[mode]), COMPUTER, level);
    return ok(pilotMove(service, computerPlaced, CREW, 'random'));
  };
  const raid: Proposal = {
    kind: 'raid',
    venue,
    caller,
    start,
    unrated: 'computer',
    seats: [{ kind: 'crew' }, { kind: 'computer' }],
    settings: { language, pilots: [null, level], ...(alone && { alone }) },
    alongside: (db, { id }) => saveStarter(db, id, caller.id),
  };
  return openMatch(service, raid, async (db) => {
    const matchId = await raidIdIn(db, venue.channelId);
    return matchId ? refuse({ code: 'raid-running', matchId }) : admitGame(db, caller, service.now());
  });
}

/** The raid that follows this one: a level up after a win, if there is one, and otherwise the same again. */
export function raidAfter(match: PublicMatch): RaidWish {
  const mode = RAID_MODES.find((each) => each === match.rules.mode) ?? USUAL_RAID.mode;
  const level = LEVELS.find((each) => each === match.pilots[COMPUTER]) ?? USUAL_RAID.level;
  return { mode, level: levelEarned(match) ?? level };
}

export async function raidIn(service: Service, channelId: string): Promise<MatchHandle | null> {
  const id = await query(service, (db) => raidIdIn(db, channelId));
  return id ? findUndamaged(service, id) : null;
}

export async function mayEndRaid(
  service: Service,
  { id, isManager }: Official,
  raid: MatchHandle,
): Promise<boolean> {
  return isManager || query(service, (db) => isStarter(db, raid.id, id));
}

export async function endRaid(service: Service, official: Official, raid: MatchHandle): Promise<Changed> {
  return (await mayEndRaid(service, official, raid))
    ? stopMatch(service, official, raid)
    : refuse({ code: 'not-raid-starter' });
}

import type { Random } from '../../game/random.js';
import { ok, refuse } from '../../game/result.js';
import { formatOf } from '../../game/tournament/formats.js';
import type { Db } from '../../store/database/index.js';
import { ALL_TIME, standingOf } from '../../store/standings.js';
import type { TournamentRecord } from '../../store/tournament-row.js';
import { markEntrants, updateTournament } from '../../store/tournaments.js';
import { entrantOf, moveOn, scheduleTournamentChore } from '../competition/progress.js';
import { NEWCOMER } from '../competition/ratings.js';
import type { Denial } from '../matches/admission.js';
import type { Official } from '../matches/stopping.js';
import type { Service } from '../service.js';
import { after, HOUR, MINUTE } from '../time.js';
import { callOff } from './cancelling.js';
import { type Attempt, locked } from './lookup.js';
import { mayRun } from './officials.js';

/** A start that the bot has missed by more than this is skipped, since its entrants will have gone. */
const LATEST_START = HOUR;

function hasEnoughEntrants(tournament: TournamentRecord): boolean {
  return tournament.entrants.length >= formatOf(tournament).minEntrants;
}

/**
 * Why this official cannot start the tournament now. If its organiser has used /forget, any entrant may, unless
 * it is weekly: one member could then use up every week in advance.
 */
export function whyNotStart(tournament: TournamentRecord, official: Official): Denial {
  const { organiserId, settings, state } = tournament;
  const standsIn = organiserId === null && !settings.weekly && entrantOf(tournament, official.id);
  if (!mayRun(tournament, official) && !standsIn) return refuse({ code: 'not-organiser' });
  if (state !== 'open') return refuse({ code: 'tournament-started' });
  return hasEnoughEntrants(tournament) ? null : refuse({ code: 'too-few-entrants' });
}

export function startTournament(
  service: Service,
  official: Official,
  tournament: TournamentRecord,
): Attempt<null> {
  return locked(service, tournament, async (db, current) => {
    const refused = whyNotStart(current, official);
    if (refused) return refused;
    await start(db, current, service.now(), service.random);
    await scheduleTournamentChore(db, current, service.now());
    return ok(null);
  });
}

/** Starts or calls off a tournament whose time for sign-up has run out. */
export function closeSignUp(db: Db, tournament: TournamentRecord, now: Date, random: Random): Promise<void> {
  if (!tournament.settings.isTimed) return callOff(db, tournament, 'not-started', now);
  if (now > after(tournament.closesAt, LATEST_START)) return callOff(db, tournament, 'overslept', now);
  return hasEnoughEntrants(tournament)
    ? start(db, tournament, now, random)
    : callOff(db, tournament, 'too-few', now);
}

/** Orders the entrants by rating, and equals by who joined first. Then makes the first pairings. */
async function start(db: Db, tournament: TournamentRecord, now: Date, random: Random): Promise<void> {
  const { id, guildId, settings } = tournament;
  const endsAt = settings.minutes === null ? null : after(now, settings.minutes * MINUTE);
  // Everyone in an arena starts by waiting for a match. Nobody in a knockout ever asks for one.
  const waitingSince = endsAt && now;
  const rated = [];
  for (const entrant of tournament.entrants) {
    const { rating } = (await standingOf(db, { guildId, period: ALL_TIME }, entrant.captainId)) ?? NEWCOMER;
    rated.push({ ...entrant, waitingSince, rating });
  }
  const entrants = rated.sort((a, b) => b.rating - a.rating);
  const change = { state: 'running', startedAt: now, endsAt, toRemind: null, changedAt: now } as const;
  const captainIds = entrants.map(({ captainId }) => captainId);
  await markEntrants(db, id, captainIds, { waitingSince });
  await updateTournament(db, id, change);
  await moveOn(db, { ...tournament, ...change, entrants }, now, random);
}

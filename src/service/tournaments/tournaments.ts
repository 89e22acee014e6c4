import { isPlayable, MAX_ENTRANTS, MIN_ENTRANTS, newBracket } from '../../game/bracket.js';
import { ok, type Refused, type Result, refuse } from '../../game/result.js';
import { SEATS } from '../../game/seat.js';
import { type Captain, saveCaptain } from '../../store/captains.js';
import type { Db } from '../../store/database/index.js';
import { eraseUnusedNames } from '../../store/erasure.js';
import { lockGuild } from '../../store/locks.js';
import type { ServerVenue } from '../../store/record.js';
import { ALL_TIME, standingOf } from '../../store/standings.js';
import {
  addEntrant,
  insertTournament,
  lastTournament,
  liveTournaments,
  loadTournament,
  markEntrants,
  NOT_STARTED,
  removeEntrant,
  savePosts,
  saveProgress,
  type TournamentRecord,
  type TournamentSettings,
} from '../../store/tournaments.js';
import { captainsNamed } from '../captains.js';
import { isLongEnough } from '../competition/fair-play.js';
import { NEWCOMER } from '../competition/glicko.js';
import { captainAt, moveOn, scheduleTournamentChore, settlePairing } from '../competition/knockout.js';
import { query, transact, undoUnlessOk } from '../database.js';
import type { MatchHandle } from '../handle.js';
import { admitGame } from '../matches/admission.js';
import { findMatch, unlessDamaged } from '../matches/lookup.js';
import { endWithoutResult } from '../matches/moves.js';
import { newId } from '../matches/opening.js';
import type { AnyRefusal } from '../refusal.js';
import type { Caller, Service } from '../service.js';
import { after, DAY, MINUTE } from '../time.js';
import { CHORE_RETRY } from '../upkeep.js';
import { openPairing } from './pairings.js';

const MAX_IN_A_SERVER = 3;
/**
 * How long sign-up lasts at most, so that a tournament that nobody starts does not count against its server
 * for ever.
 */
const SIGN_UP = DAY;

export interface Tournament extends TournamentRecord {
  /** The name and preferences of an entrant or of the organiser. */
  captain(id: string | null): Captain;
}

/** Who asks, and whether they manage the server. */
export type Official = Caller & { readonly isManager: boolean };

type Attempt<T> = Promise<Result<T, AnyRefusal>>;

async function named(service: Service, record: TournamentRecord): Promise<Tournament> {
  const ids = [record.organiserId, ...record.entrants.map(({ captainId }) => captainId)];
  return { ...record, captain: await captainsNamed(service, ids) };
}

export async function findTournament(service: Service, id: string): Promise<Tournament | null> {
  const record = await query(service, (db) => loadTournament(db, id));
  return record && named(service, record);
}

/** A server's live tournaments or, if there is none, the last one to finish. */
export async function tournamentsIn(service: Service, guildId: string): Promise<Tournament[]> {
  const records = await query(service, async (db) => {
    const live = await liveTournaments(db, guildId);
    return live.length > 0 ? live : [await lastTournament(db, guildId)];
  });
  return Promise.all(records.flatMap((record) => (record ? named(service, record) : [])));
}

function mayRun({ organiserId }: TournamentRecord, { id, isManager }: Official): boolean {
  return isManager || organiserId === id;
}

/**
 * Opens sign-up. The tournament starts after `minutes` or, if that is null, when the organiser presses Start.
 */
export async function createTournament(
  service: Service,
  caller: Caller,
  { guildId, channelId }: ServerVenue,
  settings: Omit<TournamentSettings, 'isTimed'>,
  minutes: number | null,
): Attempt<Tournament> {
  const now = service.now();
  const record: TournamentRecord = {
    id: newId(),
    ...{ guildId, channelId, organiserId: caller.id, messageId: null, crowned: false, changedAt: now },
    state: 'open',
    settings: { ...settings, isTimed: minutes !== null },
    closesAt: after(now, minutes === null ? SIGN_UP : minutes * MINUTE),
    entrants: [],
    ...NOT_STARTED,
  };
  const created = await transact(service, (db) =>
    undoUnlessOk(db, async (): Attempt<null> => {
      await lockGuild(db, guildId);
      const live = await liveTournaments(db, guildId);
      if (live.some(({ organiserId }) => organiserId === caller.id))
        return refuse({ code: 'already-organising' });
      if (live.length >= MAX_IN_A_SERVER)
        return refuse({ code: 'too-many-tournaments', max: MAX_IN_A_SERVER });
      const tooMany = await admitGame(db, caller, now);
      if (tooMany) return tooMany;
      await saveCaptain(db, caller);
      await insertTournament(db, record);
      // The command's answer normally posts the card. The chore runs a little later, in case that failed.
      await scheduleTournamentChore(db, record, after(now, CHORE_RETRY));
      return ok(null);
    }),
  );
  return created.ok ? ok(await named(service, record)) : created;
}

/** Runs `job` on the tournament as it is once its server is locked. */
function locked<T>(
  service: Service,
  { id, guildId }: TournamentRecord,
  job: (db: Db, current: TournamentRecord) => Attempt<T>,
): Attempt<T> {
  return transact(service, (db) =>
    undoUnlessOk(db, async () => {
      await lockGuild(db, guildId);
      const current = await loadTournament(db, id);
      return current?.state === 'open' || current?.state === 'running'
        ? job(db, current)
        : refuse({ code: 'tournament-over' });
    }),
  );
}

/** Joins or leaves. Doing either twice is harmless. */
export function enter(
  service: Service,
  caller: Caller,
  tournament: Tournament,
  joins: boolean,
): Attempt<null> {
  return locked(service, tournament, async (db, { id, state, entrants }) => {
    if (state !== 'open') return refuse({ code: 'tournament-started' });
    const isIn = entrants.some(({ captainId }) => captainId === caller.id);
    if (joins === isIn) return ok(null);
    if (joins) {
      if (entrants.length >= MAX_ENTRANTS) return refuse({ code: 'tournament-full', max: MAX_ENTRANTS });
      await saveCaptain(db, caller);
      await addEntrant(db, {
        tournamentId: id,
        captainId: caller.id,
        seed: (entrants.at(-1)?.seed ?? -1) + 1,
      });
    } else {
      await removeEntrant(db, id, caller.id);
      await eraseUnusedNames(db, [caller.id]);
    }
    await scheduleTournamentChore(db, tournament, service.now());
    return ok(null);
  });
}

export function startTournament(service: Service, official: Official, tournament: Tournament): Attempt<null> {
  return locked(service, tournament, async (db, current) => {
    if (!mayRun(current, official)) return refuse({ code: 'not-organiser' });
    if (current.state !== 'open') return refuse({ code: 'tournament-started' });
    if (current.entrants.length < MIN_ENTRANTS) return refuse({ code: 'too-few-entrants' });
    await seed(service, db, current);
    await scheduleTournamentChore(db, current, service.now());
    return ok(null);
  });
}

/** Seeds the entrants by rating, and equals by who joined first. Then draws the bracket. */
async function seed(service: Service, db: Db, tournament: TournamentRecord): Promise<void> {
  const { id, guildId } = tournament;
  const rated = [];
  for (const entrant of tournament.entrants) {
    const { rating } = (await standingOf(db, { guildId, period: ALL_TIME }, entrant.captainId)) ?? NEWCOMER;
    rated.push({ entrant, rating });
  }
  const entrants = rated
    .sort((a, b) => b.rating - a.rating)
    .map(({ entrant }, place) => ({ ...entrant, seed: place }));
  for (const entrant of entrants) await markEntrants(db, id, [entrant.captainId], { seed: entrant.seed });
  const bracket = newBracket(entrants.length, service.random);
  const none = bracket.map(() => null);
  await moveOn(db, { ...tournament, entrants, bracket, matchIds: none, threadIds: none }, service.now());
}

/**
 * Starts or cancels a tournament whose sign-up has ended, and gives walkovers against entrants who have gone.
 * Returns the updated tournament.
 */
export async function bringUpToDate(service: Service, id: string): Promise<Tournament | null> {
  const found = await query(service, (db) => loadTournament(db, id));
  if (!found) return null;
  const now = service.now();
  await locked(service, found, async (db, current) => {
    const canStart = current.settings.isTimed && current.entrants.length >= MIN_ENTRANTS;
    if (current.state === 'running') await moveOn(db, current, now);
    else if (current.closesAt <= now && canStart) await seed(service, db, current);
    else if (current.closesAt <= now)
      await saveProgress(db, { ...current, state: 'cancelled', changedAt: now });
    return ok(null);
  });
  return findTournament(service, id);
}

export async function beginPairing(
  service: Service,
  tournament: Tournament,
  index: number,
  threadId: string | null,
): Promise<void> {
  await locked(service, tournament, async (db, current) =>
    ok(await openPairing(db, current, index, threadId, service.now())),
  );
}

/** The place in the bracket of the pairing that a captain has yet to win, or -1. */
export function pairingOf(tournament: TournamentRecord, captainId: string): number {
  return tournament.bracket.findIndex(
    (pairing) =>
      isPlayable(pairing) && pairing.sides.some((side) => captainAt(tournament, side) === captainId),
  );
}

/**
 * Gives a pairing to one of its captains. Returns the match that this ended, if any, for the caller to
 * announce.
 */
export async function award(
  service: Service,
  official: Official,
  tournament: Tournament,
  winnerId: string,
): Attempt<MatchHandle[]> {
  const awarded = await locked(service, tournament, async (db, current) => {
    if (!mayRun(current, official)) return refuse({ code: 'not-organiser' });
    const index = pairingOf(current, winnerId);
    const ids = current.bracket[index]?.sides.map((side) => captainAt(current, side));
    if (!ids) return refuse({ code: 'no-pairing' });
    if (ids.includes(official.id)) return refuse({ code: 'own-pairing' });
    const side = SEATS.find((each) => ids[each] === winnerId) ?? null;
    await settlePairing(db, current, index, { type: 'walkover', side }, service.now());
    return ok([current.matchIds[index] ?? null]);
  });
  return awarded.ok ? ok(await endMatches(service, official, awarded.value)) : awarded;
}

/**
 * Cancelling ends every match with no result. It is refused while the official is well into a battle of their
 * own, so that they cannot use it to escape a loss.
 */
export async function whyNotCancel(
  service: Service,
  official: Official,
  tournament: Tournament,
): Promise<Refused<AnyRefusal> | null> {
  if (!mayRun(tournament, official)) return refuse({ code: 'not-organiser' });
  const own = await matchOf(service, tournament.matchIds[pairingOf(tournament, official.id)]);
  return own?.phase === 'battle' && isLongEnough(own.spectate()) ? refuse({ code: 'own-pairing' }) : null;
}

export async function cancelTournament(
  service: Service,
  official: Official,
  tournament: Tournament,
): Attempt<MatchHandle[]> {
  const refused = await whyNotCancel(service, official, tournament);
  if (refused) return refused;
  const cancelled = await locked(service, tournament, async (db, current) => {
    await saveProgress(db, { ...current, state: 'cancelled', changedAt: service.now() });
    await scheduleTournamentChore(db, current, service.now());
    return ok(current.matchIds);
  });
  return cancelled.ok ? ok(await endMatches(service, official, cancelled.value)) : cancelled;
}

async function matchOf(service: Service, id: string | null | undefined): Promise<MatchHandle | null> {
  return id ? unlessDamaged(service, () => findMatch(service, id)) : null;
}

/**
 * Ends matches that the bracket no longer refers to. If a crash leaves one running, it goes on as an ordinary
 * match.
 */
async function endMatches(
  service: Service,
  caller: Caller,
  ids: readonly (string | null)[],
): Promise<MatchHandle[]> {
  const ended: MatchHandle[] = [];
  for (const id of ids) {
    const match = await matchOf(service, id);
    const changed = match && (await endWithoutResult(service, { ...caller, requestId: null }, match));
    if (changed?.ok) ended.push(changed.value);
  }
  return ended;
}

export function notePost(
  service: Service,
  id: string,
  post: { messageId: string } | { crowned: true },
): Promise<void> {
  return query(service, (db) => savePosts(db, id, post));
}

/** Has the tournament's card redrawn, or posted again if it was deleted. */
export function redrawSoon(service: Service, tournament: Tournament): Promise<void> {
  return query(service, (db) => scheduleTournamentChore(db, tournament, service.now()));
}

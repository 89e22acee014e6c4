import { evolve, newMatch } from '../game/match.js';
import { ok, type Refused, refuse } from '../game/result.js';
import type { Rules } from '../game/rules.js';
import { other } from '../game/seat.js';
import { saveCaptain } from '../store/captains.js';
import type { Tables } from '../store/database/index.js';
import { liveMatchesOf } from '../store/matches.js';
import { COMPUTER, type MatchRecord, type Terms } from '../store/record.js';
import { change } from './change.js';
import { whyUnrated } from './fair-play.js';
import { openMatch } from './open-match.js';
import { pilotMove } from './pilots.js';
import type { Caller, Outcome, Service, ServiceRefusal, Venue } from './service.js';
import { isHunt, seatOf, type Table, tableOf } from './table.js';

export const MAX_MATCHES = 10;
export const MAX_CHALLENGES = 3;

const ACCEPTED = { type: 'accepted' } as const;

export interface Challenge {
  readonly venue: Venue;
  readonly rules: Rules;
  /** Null lets anyone accept. The computer, whose level is its seat's pilot, accepts at once. */
  readonly opponentId: string | null;
  readonly terms: Partial<Pick<Terms, 'host' | 'pace' | 'pilots' | 'reports' | 'series'>>;
}

export async function challenge(
  service: Service,
  caller: Caller,
  { venue, rules, opponentId, terms }: Challenge,
): Promise<Outcome> {
  if (opponentId === caller.id) return refuse({ code: 'self-challenge' });
  const captains: MatchRecord['captains'] =
    terms.host === 1 && opponentId !== null ? [opponentId, caller.id] : [caller.id, opponentId];
  const opening = { venue, captains, cause: caller.requestId };
  const fresh = { match: newMatch(rules), events: [] };

  if (opponentId === COMPUTER) {
    const seat = other(terms.host ?? 0);
    const accepted = { match: evolve(fresh.match, ACCEPTED), events: [ACCEPTED] };
    const start = pilotMove(service, accepted, seat, terms.pilots?.[seat] ?? '');
    const fixed = { ...terms, pace: null, unrated: 'computer' } as const;
    return openMatch(service, { ...opening, kind: 'computer', start, terms: fixed }, (tables) =>
      admit(tables, caller, null),
    );
  }
  const unrated = await service.database.run((tables) =>
    whyUnrated(tables, rules, { ...venue, captains }, service.now()),
  );
  return openMatch(
    service,
    { ...opening, kind: 'duel', start: fresh, terms: { ...terms, unrated } },
    (tables) => admit(tables, caller, opponentId),
  );
}

export function accept(service: Service, caller: Caller, table: Table): Promise<Outcome> {
  return change(service, table, caller.requestId, async (record) => {
    const { match, captains, terms } = record;
    if (match.phase !== 'challenge') return ok({ actions: [{ type: 'accept' }] });
    if (captains[terms.host] === caller.id) return refuse({ code: 'own-challenge' });
    const open = captains[1] === null;
    if (!open && seatOf(record, caller.id) === null) return refuse({ code: 'not-invited' });

    const pairing = { ...record, captains: open ? ([captains[0], caller.id] as const) : captains };
    const { full, unrated } = await service.database.run(async (tables) => ({
      full: atCapacity(await liveMatchesOf(tables, caller.id), caller.id),
      unrated: await whyUnrated(tables, match.rules, pairing, service.now()),
    }));
    return (
      full ??
      ok({
        actions: [{ type: 'accept' }],
        terms: { unrated },
        ...(open && { opponentId: caller.id }),
        alongside: async (tables) => void (await saveCaptain(tables, caller)),
      })
    );
  });
}

/** Declines the challenge or, for the one who issued it, withdraws it. */
export function decline(service: Service, caller: Caller, table: Table): Promise<Outcome> {
  return change(service, table, caller.requestId, (record) => {
    const { phase } = record.match;
    if (phase !== 'challenge') return refuse({ code: phase === 'over' ? 'match-over' : 'already-accepted' });
    const seat = seatOf(record, caller.id);
    if (seat === null) return refuse({ code: 'not-invited' });
    return ok({
      actions: [{ type: 'cancel', reason: seat === record.terms.host ? 'withdrawn' : 'declined' }],
    });
  });
}

/** Refuses a captain who is at a limit, and otherwise notes their name. */
async function admit(
  tables: Tables,
  caller: Caller,
  opponentId: string | null,
): Promise<Refused<ServiceRefusal> | null> {
  const live = await liveMatchesOf(tables, caller.id);
  const pending = live.filter(({ match }) => match.phase === 'challenge');
  const between = pending.filter((record) => opponentId !== null && seatOf(record, opponentId) !== null);
  if (between.length > 0) return refuse({ code: 'pair-pending', tables: tablesOf(between) });
  const issued = pending.filter((record) => !isInvited(record, caller.id));
  if (issued.length >= MAX_CHALLENGES) {
    return refuse({ code: 'too-many-challenges', max: MAX_CHALLENGES, tables: tablesOf(issued) });
  }
  const full = atCapacity(live, caller.id);
  if (!full) await saveCaptain(tables, caller);
  return full;
}

/** Being challenged takes up no room, so nobody can be locked out by other people. */
function atCapacity(live: readonly MatchRecord[], captainId: string): Refused<ServiceRefusal> | null {
  const own = live.filter((record) => !isHunt(record) && !isInvited(record, captainId));
  return own.length < MAX_MATCHES
    ? null
    : refuse({ code: 'too-many-matches', max: MAX_MATCHES, tables: tablesOf(own) });
}

function isInvited({ match, captains, terms }: MatchRecord, captainId: string): boolean {
  return match.phase === 'challenge' && captains[other(terms.host)] === captainId;
}

function tablesOf(records: readonly MatchRecord[]): Table[] {
  return records.map((record) => tableOf(record));
}

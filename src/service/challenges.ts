import { evolve, newMatch } from '../game/match.js';
import { ok, refuse } from '../game/result.js';
import type { Rules } from '../game/rules.js';
import { other } from '../game/seat.js';
import { COMPUTER, type MatchRecord, type Terms } from '../store/record.js';
import { admitAcceptance, admitChallenge } from './admission.js';
import { type Admission, change } from './change.js';
import { whyUnrated } from './fair-play.js';
import { openMatch } from './open-match.js';
import { pilotMove } from './pilots.js';
import type { Caller, Outcome, Service, Venue } from './service.js';
import { seatOf, type Table } from './table.js';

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
  const admit: Admission = (tables) =>
    admitChallenge(tables, caller, opponentId, terms.series ? venue.guildId : null);
  const fresh = { match: newMatch(rules), events: [] };

  if (opponentId === COMPUTER) {
    const seat = other(terms.host ?? 0);
    const accepted = { match: evolve(fresh.match, ACCEPTED), events: [ACCEPTED] };
    const start = pilotMove(service, accepted, seat, terms.pilots?.[seat] ?? '');
    const fixed = { ...terms, pace: null, unrated: 'computer' } as const;
    return openMatch(service, { ...opening, kind: 'computer', start, terms: fixed }, admit);
  }
  const unrated = await service.database.run((tables) =>
    whyUnrated(tables, rules, { ...venue, captains }, service.now()),
  );
  return openMatch(service, { ...opening, kind: 'duel', start: fresh, terms: { ...terms, unrated } }, admit);
}

export function accept(service: Service, caller: Caller, table: Table): Promise<Outcome> {
  return change(service, table, caller.requestId, async (record) => {
    const { match, captains, terms } = record;
    if (match.phase !== 'challenge') return ok({ actions: [{ type: 'accept' }] });
    if (captains[terms.host] === caller.id) return refuse({ code: 'own-challenge' });
    const open = captains[1] === null;
    if (!open && seatOf(record, caller.id) === null) return refuse({ code: 'not-invited' });

    const pairing = { ...record, captains: open ? ([captains[0], caller.id] as const) : captains };
    const unrated = await service.database.run((tables) =>
      whyUnrated(tables, match.rules, pairing, service.now()),
    );
    return ok({
      actions: [{ type: 'accept' }],
      terms: { unrated },
      ...(open && { opponentId: caller.id }),
      admit: (tables) => admitAcceptance(tables, caller),
    });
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

import { type RulesOptions, suitedRules } from '../../game/custom-rules.js';
import type { Step } from '../../game/engine.js';
import { newMatch } from '../../game/match.js';
import { ok, type Result, refuse } from '../../game/result.js';
import type { DuelMode, Rules } from '../../game/rules.js';
import { bySeat, other, withSeat } from '../../game/seat.js';
import { type Person, saveCaptains } from '../../store/captains.js';
import type { DiscordVenue, MatchRecord, SeatHolder } from '../../store/record.js';
import type { MatchSettings, Pace, ReportStyle } from '../../store/snapshot.js';
import { type Level, STRATEGIES } from '../../strategy/index.js';
import { whyNewMatchUnrated } from '../competition/fair-play.js';
import { query } from '../database.js';
import type { MatchHandle } from '../handle.js';
import type { AnyRefusal, Changed } from '../refusal.js';
import { seatOf, userAt } from '../seats.js';
import type { Caller, Service } from '../service.js';
import { withinShare } from '../share.js';
import { admitAcceptance, admitChallenge, rebuffsOf } from './admission.js';
import { type Admission, change, type Decision } from './change.js';
import { alreadyAccepted, forDiscord, openMatch } from './opening.js';
import { pilotMove } from './pilots.js';

const MANUAL = 'manual';

/** The choices for who fires in a split sea: a strategy, or the captains themselves. */
export const PILOTS: readonly string[] = [...STRATEGIES.map(({ name }) => name), MANUAL];

/** Where a new match is played, and the settings that it takes from that place. */
export interface Setting {
  readonly venue: DiscordVenue;
  readonly reports: ReportStyle;
  readonly language: string;
  /** The pace of a challenge that names none. */
  readonly pace: Pace;
  /** Whether a game against the computer is played on the private board only. */
  readonly alone?: boolean;
}

/** The options that a challenger gave. Null means the default. */
export interface Wish extends Omit<RulesOptions, 'mode'> {
  readonly opponent: Person | 'computer' | null;
  readonly mode: DuelMode;
  readonly level: Level | null;
  readonly pace: Pace | null;
  readonly strategy: string | null;
}

export async function challenge(
  service: Service,
  caller: Caller,
  setting: Setting,
  wish: Wish,
): Promise<Changed> {
  const person = wish.opponent === 'computer' ? null : wish.opponent;
  const offered = offerFor(service, caller, setting, wish);
  if (!offered.ok) return offered;
  return offer(service, caller, setting, offered.value, async (db) => {
    if (person) await saveCaptains(db, [caller, person]);
    return admitChallenge(db, caller, offered.value.guest, service.now());
  });
}

/** Checks a wish and fills in its defaults. */
export function offerFor(
  service: Service,
  caller: Caller,
  setting: Setting,
  wish: Wish,
): Result<Offer, AnyRefusal> {
  const person = wish.opponent === 'computer' ? null : wish.opponent;
  if (person?.id === caller.id) return refuse({ code: 'self-challenge' });
  if (person && wish.level) return refuse({ code: 'level-with-person' });
  const made = withinShare(service, caller, () => suitedRules(wish));
  if (!made.ok) return made;
  const isSplit = made.value.waters === 'halves';
  const strategy = wish.strategy ?? (isSplit ? 'random' : MANUAL);
  if (strategy !== MANUAL && !isSplit) return refuse({ code: 'strategy-needs-split' });

  const pilot = strategy === MANUAL ? null : strategy;
  const level = wish.level ?? (wish.opponent === 'computer' ? 'captain' : null);
  const guest: SeatHolder = person ? { kind: 'user', id: person.id } : { kind: level ? 'computer' : 'open' };
  const rules = forDiscord(made.value);
  const pace = wish.pace ?? setting.pace;
  const settings = { host: 0, pace, pilots: [pilot, level ?? pilot], series: null } as const;
  return ok({ rules, guest, settings });
}

export interface Offer {
  readonly rules: Rules;
  /**
   * Who is challenged. The computer accepts at once, and its level is its seat's entry in `settings.pilots`.
   */
  readonly guest: SeatHolder;
  readonly settings: Pick<MatchSettings, 'host' | 'pace' | 'pilots' | 'series' | 'calls'>;
  readonly seriesId?: string;
}

/** Opens a challenge or a rematch. */
export async function offer(
  service: Service,
  caller: Caller,
  { venue, reports, language, alone }: Setting,
  { rules, guest, settings: agreed, seriesId }: Offer,
  admit: Admission = (db) => admitChallenge(db, caller, guest, service.now()),
): Promise<Changed> {
  const seats = bySeat<SeatHolder>((seat) =>
    seat === agreed.host ? { kind: 'user', id: caller.id } : guest,
  );
  const opening = { venue, seats, caller, seriesId };
  const settings = { ...agreed, reports, language };

  if (guest.kind === 'computer') {
    const seat = other(agreed.host);
    const start = (): Result<Step, never> =>
      ok(pilotMove(service, alreadyAccepted(rules), seat, agreed.pilots[seat] ?? ''));
    const unclocked = { ...settings, pace: null, ...(alone && { alone }) };
    const game = { ...opening, kind: 'computer', start, settings: unclocked, unrated: 'computer' } as const;
    return openMatch(service, game, admit);
  }
  const now = service.now();
  const { unrated, quiet } = await query(service, async (db) => ({
    unrated: await whyNewMatchUnrated(db, rules, opening, now),
    quiet: guest.kind === 'user' && (await rebuffsOf(db, caller.id, guest.id, now)).length > 0,
  }));
  const start = (): Result<Step, never> => ok({ match: newMatch(rules), events: [] });
  return openMatch(
    service,
    { ...opening, kind: 'duel', start, settings: { ...settings, quiet }, unrated },
    admit,
  );
}

export async function accept(service: Service, caller: Caller, handle: MatchHandle): Promise<Changed> {
  return change(service, handle, caller, async (record) => {
    const { match, settings, venue } = record;
    if (match.phase !== 'challenge') return ok({ actions: [{ type: 'accept' }] });
    const hostId = userAt(record, settings.host);
    if (hostId === caller.id) return refuse({ code: 'own-challenge' });
    const isOpen = record.seats[1].kind === 'open';
    if (!isOpen && seatOf(record, caller.id) === null) return refuse({ code: 'not-invited' });

    const seats = isOpen ? withSeat(record.seats, 1, { kind: 'user', id: caller.id }) : record.seats;
    const unrated = await query(service, (db) =>
      whyNewMatchUnrated(db, match.rules, { venue, seats }, service.now()),
    );
    return ok({
      actions: [{ type: 'accept' }],
      outcome: { unrated },
      seats,
      admit: (db) => admitAcceptance(db, caller, hostId),
    });
  });
}

export function decline(service: Service, caller: Caller, handle: MatchHandle): Promise<Changed> {
  return change(service, handle, caller, (record) => declining(record, caller.id));
}

/** Declines the challenge or, for the one who issued it, withdraws it. */
export function declining(record: MatchRecord, userId: string): Decision {
  const { phase } = record.match;
  if (phase !== 'challenge') return refuse({ code: phase === 'over' ? 'match-over' : 'already-accepted' });
  const seat = seatOf(record, userId);
  if (seat === null) return refuse({ code: 'not-invited' });
  return ok({
    actions: [{ type: 'cancel', reason: seat === record.settings.host ? 'withdrawn' : 'declined' }],
  });
}

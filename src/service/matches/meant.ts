import { isBeforeBattle } from '../../game/match.js';
import type { DiscordVenue, Venue } from '../../store/record.js';
import type { Move } from '../../store/snapshot.js';
import { isHunt, isInvited, isSamePlace, type MatchHandle } from '../handle.js';
import { type Asker, isHeldIn, seatFiredBy, seatOf } from '../seats.js';
import type { Service } from '../service.js';
import { after, MINUTE } from '../time.js';
import { matchesOfCaptain } from './lookup.js';
import { raidIn } from './raids.js';

// Works out which of a captain's matches a command is for. If that is in doubt, the captain is asked, so that
// a move is never made in the wrong match.

type Purpose = 'place' | 'fire' | 'look' | 'leave';

/** For this long after a duel ends, its captain may still be typing a shot for it. */
const JUST_ENDED = 2 * MINUTE;

/** Where a command was given. */
export interface Place {
  readonly venue: DiscordVenue;
  /** In their DM with the bot, a captain can reach their matches everywhere. */
  readonly isBotDm: boolean;
}

export interface Question {
  readonly purpose: Purpose;
  /** A match's id or number, as picked or typed in the `match` option. */
  readonly named?: string | null;
  /** Whether the move is legal in a match that waits for the captain. */
  readonly fits?: (match: MatchHandle) => boolean;
}

export interface Meant {
  /** The candidates, the likeliest first. */
  readonly matches: readonly MatchHandle[];
  /** Whether the first candidate is certainly the one that was meant. */
  readonly isCertain: boolean;
  /** Whether the captain may have meant a match whose row cannot be read. */
  readonly isDamaged: boolean;
  /** True if the captain named a match that is not among their live ones. The candidates are then all of those. */
  readonly isUnknown?: boolean;
  /** A duel that the captain may have meant, not knowing that it has just ended. */
  readonly justEnded?: MatchHandle | undefined;
}

const SUITS: Readonly<Record<Purpose, (match: MatchHandle, captainId: string) => boolean>> = {
  place: (match, captainId) => isBeforeBattle(match) && !isInvited(match, captainId),
  fire: ({ phase }) => phase === 'battle',
  look: ({ phase }) => phase !== 'challenge',
  leave: (match, captainId) => !isInvited(match, captainId),
};

export function isInReach(place: Place, venue: Venue): boolean {
  return place.isBotDm || isSamePlace(place.venue, venue);
}

export function isNamed({ id, number }: { id: string; number: number | null }, named: string): boolean {
  const text = named.normalize('NFKC').trim();
  return text === id || /^#?\s*(\d+)(\s|$)/.exec(text)?.[1] === String(number);
}

export async function meantMatch(
  service: Service,
  captainId: string,
  place: Place,
  question: Question,
): Promise<Meant> {
  const { purpose, named, fits = () => true } = question;
  const { channelId } = place.venue;
  const endedSince = purpose === 'fire' ? after(service.now(), -JUST_ENDED) : undefined;
  const live = await matchesOfCaptain(service, captainId, endedSince);
  const own = live.matches.filter(({ venue }) => isInReach(place, venue));
  const raid = mayMeanRaid(own, channelId, question) && (await raidIn(service, channelId));
  const inReach = raid ? [...own, raid] : own;
  const damaged = live.damaged.filter(({ venue }) => isInReach(place, venue));
  if (named) {
    const matches = inReach.filter((match) => isNamed(match, named));
    if (matches.length === 0 && damaged.length === 0)
      return { matches: inReach, isCertain: false, isDamaged: false, isUnknown: true };
    return {
      matches,
      isCertain: matches.length === 1,
      isDamaged: matches.length === 0 && damaged.length > 0,
    };
  }

  // Prefer matches in the right phase, and then those in this channel. One in the wrong phase is kept if
  // there is no other, so that the refusal can say what is wrong.
  const isHere = (match: MatchHandle): boolean => isHeldIn(match, channelId);
  // A fleet that an opponent is waiting for comes before one for a challenge that is still unanswered.
  const owesFleet =
    purpose === 'place' &&
    inReach.some((match) => match.phase === 'placement' && awaits(match, { id: captainId }));
  const suits = (match: MatchHandle): boolean =>
    SUITS[purpose](match, captainId) && !(owesFleet && match.phase === 'challenge');
  const nearest = prefer(prefer(inReach, suits), isHere);
  const isDamaged = damaged.some(
    ({ venue }) => !nearest.some(isHere) || (venue.kind !== 'web' && venue.channelId === channelId),
  );
  if (purpose === 'look' || purpose === 'leave') {
    return { matches: nearest, isCertain: nearest.length === 1 && !isDamaged, isDamaged };
  }

  const isDuelHere = (match: MatchHandle): boolean => isHere(match) && match.kind === 'duel';
  const latestFirst = (a: MatchHandle, b: MatchHandle): number =>
    compareMoves(lastMove(b, captainId), lastMove(a, captainId));
  // A shot may be meant for a duel here whose battle the captain thinks has begun.
  const unbegun = inReach.filter((match) => isDuelHere(match) && match.phase === 'placement');
  const equals = [...new Set([...prefer(nearest, isDuelHere), ...unbegun])].toSorted(latestFirst);
  const awaiting = equals.filter(
    (match) => SUITS[purpose](match, captainId) && awaits(match, { id: captainId, channelId }),
  );
  const able = awaiting.filter(fits);
  // If every candidate would refuse the move, there is no point in asking which was meant.
  const [only] = able;
  if (!only) return { matches: equals, isCertain: equals.length > 0 && !isDamaged, isDamaged };
  const justEnded = live.ended.find(
    (match) =>
      isInReach(place, match.venue) &&
      (isHere(match) || !isHere(only)) &&
      compareMoves(endingOf(match), lastMove(only, captainId)) > 0,
  );
  const [latest] = equals;
  // A raid and a hunt always wait for a move, so the one that the member last moved in is taken. A raid that
  // has begun since then may be what they mean now.
  if (raid && latest && equals.includes(raid) && equals.every((each) => each === raid || isHunt(each))) {
    const isNewer = raid.createdAt.getTime() > (lastMove(latest, captainId)?.at ?? 0);
    if (!isDamaged && !justEnded && !isNewer) return { matches: [latest], isCertain: true, isDamaged };
  }
  const isLatest = equals.every((match) => match === only || latestFirst(only, match) < 0);
  // A move that only one of two waiting matches allows may be a mistake in the other, such as a repeated cell.
  const isCertain = !isDamaged && !justEnded && awaiting.length === 1 && isLatest;
  // Matches that wait for the opponent are listed too, since the captain may have meant one of them.
  return {
    matches: isCertain ? able : [...able, ...equals.filter((match) => !able.includes(match))],
    isCertain,
    isDamaged,
    justEnded,
  };
}

/** The matches in reach that wait for a captain's answer, fleet or shot, with the soonest deadline first. */
export async function matchesAwaiting(
  service: Service,
  captainId: string,
  place: Place,
): Promise<MatchHandle[]> {
  const { matches } = await matchesOfCaptain(service, captainId);
  const due = ({ deadline }: MatchHandle): number => deadline?.getTime() ?? Number.MAX_SAFE_INTEGER;
  return matches
    .filter((match) => !isHunt(match) && isInReach(place, match.venue) && waitsFor(match, captainId))
    .sort((a, b) => due(a) - due(b));
}

/** Whether a match cannot go on until this captain acts. */
export function waitsFor(match: MatchHandle, captainId: string): boolean {
  if (match.phase === 'challenge') return isInvited(match, captainId);
  return match.phase !== 'over' && awaits(match, { id: captainId });
}

/** A channel's raid is anyone's, but a captain's own matches come first unless they name it. */
function mayMeanRaid(own: readonly MatchHandle[], channelId: string, { purpose, named }: Question): boolean {
  if (purpose === 'leave') return Boolean(named) || own.length === 0;
  const isBattleHere = (match: MatchHandle): boolean =>
    !isHunt(match) && match.phase === 'battle' && isHeldIn(match, channelId);
  return purpose === 'fire' && (Boolean(named) || !own.some(isBattleHere));
}

function lastMove(match: MatchHandle, captainId: string): Move | null {
  const { gunners, requests, clock } = match;
  const own = gunners.findLast((gunner) => gunner.captainId === captainId);
  if (!own) return clock.moves[seatOf(match, captainId) ?? 0];
  return { at: own.firedAt.getTime(), requestId: (own === gunners.at(-1) && requests.at(-1)) || null };
}

/** When a match ended, in a form that can be compared with a move. */
function endingOf({ changedAt, clock }: MatchHandle): Move {
  const last = clock.moves.toSorted(compareMoves).at(-1);
  return { at: changedAt.getTime(), requestId: last?.requestId ?? null };
}

/** Discord's ids rise with time, and so order the moves of one millisecond. */
function compareMoves(a: Move | null, b: Move | null): number {
  return (a?.at ?? 0) - (b?.at ?? 0) || Number(BigInt(a?.requestId ?? 0) - BigInt(b?.requestId ?? 0));
}

function awaits(match: MatchHandle, asker: Asker): boolean {
  const seat = seatFiredBy(match, asker);
  if (seat === null) return false;
  return match.phase === 'battle'
    ? isHunt(match) || match.turn === seat
    : !match.spectate().grids[seat].ready;
}

/** The matches that pass the test or, if none does, all of them. */
function prefer(
  matches: readonly MatchHandle[],
  test: (match: MatchHandle) => boolean,
): readonly MatchHandle[] {
  const preferred = matches.filter(test);
  return preferred.length > 0 ? preferred : matches;
}

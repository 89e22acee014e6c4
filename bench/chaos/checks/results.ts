import { isDeepStrictEqual } from 'node:util';
import { other, SEATS } from '../../../src/game/seat.js';
import {
  canPost,
  type Evidence,
  type StoredMatch,
  type Story,
  type Venue,
  type Verdict,
} from '../evidence.js';
import { seatOnTurn } from '../plan.js';
import { verdictIn } from '../reading.js';
import { causeOf } from './moves.js';

const RATED_SHOTS = 5;
const UNRATED: readonly Venue[] = ['group DM', "friend's DM", 'no bot', 'private thread'];

type Results = StoredMatch['results'];

function opponentOf({ captains }: Story, id: string): string {
  return id === captains[0] ? captains[1] : captains[0];
}

/** The result that follows from the request which won the race to end the match, or from there being none. */
export function verdictOf(story: Story): Verdict | null {
  const { plan, captains, stored } = story;
  const [match] = stored;
  const act = causeOf(story, match?.endCauses[0]);
  if (act?.intent === 'end') return { winnerId: null, reason: 'moderated' };
  if (act?.intent === 'resign') return { winnerId: opponentOf(story, act.userId), reason: 'resigned' };
  if (act?.intent === `shot ${plan.volleys.length - 1}`) return { winnerId: act.userId, reason: 'sunk' };
  const isLate = canPost(story.venue) ? match?.endCauses[0] === null : act?.intent === 'claim';
  return match && isLate
    ? { winnerId: captains[other(seatOnTurn(plan, match.volleys.length))], reason: 'timeout' }
    : null;
}

function resultsOf(story: Story): Results {
  const winnerId = verdictOf(story)?.winnerId;
  return winnerId ? story.captains.map((id) => ({ captainId: id, won: id === winnerId })) : [];
}

function ratedResults(story: Story): Results {
  const { plan, venue, stored } = story;
  const fired = plan.volleys.slice(0, stored[0]?.volleys.length ?? 0);
  const isLongEnough = SEATS.some(
    (seat) =>
      fired.flatMap((volley) =>
        volley.seat === seat ? volley.shots.slice(0, volley.weapon ? 1 : undefined) : [],
      ).length >= RATED_SHOTS,
  );
  return isLongEnough && !plan.short && plan.mode !== 'split' && !UNRATED.includes(venue)
    ? resultsOf(story)
    : [];
}

export function* unfinished({ stored: [match] }: Story): Generator<string> {
  if (!match?.ending) yield match ? `it stopped after ${match.volleys.length} turns` : 'it never began';
}

export function* wrongResults(story: Story): Generator<string> {
  const [match] = story.stored;
  const told = story.sightings.flatMap(({ text }) => verdictIn(text) ?? []);
  const verdict = verdictOf(story);
  if (!isDeepStrictEqual(match?.ending ?? null, verdict))
    yield 'the stored result is not what its players did';
  if (told.some((each) => !isDeepStrictEqual(each, verdict))) yield 'a message gives another result';
  if (!isDeepStrictEqual(new Set(match?.results), new Set(resultsOf(story)))) {
    yield "the captains' records of it are wrong";
  }
}

/** No pair meets twice, so the limit on rated matches for a pair never applies. */
export function* wrongStandings({ stories, standings }: Evidence): Generator<string> {
  const results = stories.flatMap(ratedResults);
  for (const id of new Set([...results, ...standings].map(({ captainId }) => captainId))) {
    const own = results.filter(({ captainId }) => captainId === id);
    const earned = `${own.filter(({ won }) => won).length}-${own.filter(({ won }) => !won).length}`;
    const { wins = 0, losses = 0 } = standings.find(({ captainId }) => captainId === id) ?? {};
    if (earned !== `${wins}-${losses}`)
      yield `captain ${id} stands at ${wins}-${losses}, and earned ${earned}`;
  }
}

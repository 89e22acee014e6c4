import { isDeepStrictEqual } from 'node:util';
import type { Evidence, Story, Verdict } from '../evidence.js';
import { turnsIn, verdictIn } from '../reading.js';
import { causeOf } from './moves.js';

/** A match counts once either captain has fired five shots, which the first has done on turn 8. */
const COUNTS_FROM_TURN = 8;

function opponentOf({ captains }: Story, id: string): string {
  return id === captains[0] ? captains[1] : captains[0];
}

/** The result that follows from the request which won the race to end the match. */
function verdictOf(story: Story): Verdict | null {
  const act = causeOf(story, story.stored[0]?.endCauses[0]);
  if (act?.intent === 'end') return { winnerId: null, reason: 'moderated' };
  if (act?.intent === 'resign') return { winnerId: opponentOf(story, act.userId), reason: 'resigned' };
  return act?.intent === `shot ${story.plan.shots.length - 1}`
    ? { winnerId: act.userId, reason: 'sunk' }
    : null;
}

function ratedResults(story: Story): { captainId: string; won: boolean }[] {
  const winnerId = verdictOf(story)?.winnerId;
  const counts = story.sightings.some(({ text }) => turnsIn(text, story).includes(COUNTS_FROM_TURN));
  return winnerId && counts ? story.captains.map((id) => ({ captainId: id, won: id === winnerId })) : [];
}

export function* unfinished({ stored: [match] }: Story): Generator<string> {
  if (!match?.ending) yield match ? `it stopped after ${match.shots.length} shots` : 'it never began';
}

export function* wrongResults(story: Story): Generator<string> {
  const [match] = story.stored;
  const told = story.sightings.flatMap(({ text }) => verdictIn(text) ?? []);
  const verdict = verdictOf(story);
  if (!isDeepStrictEqual(match?.ending ?? null, verdict))
    yield 'the stored result is not what its players did';
  if (told.some((each) => !isDeepStrictEqual(each, verdict))) yield 'a message gives another result';
  if (!isDeepStrictEqual(new Set(match?.results), new Set(ratedResults(story)))) {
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

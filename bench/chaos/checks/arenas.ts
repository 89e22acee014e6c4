import { SEATS } from '../../../src/game/seat.js';
import type { CupStory, Evidence, Sighting, Story } from '../evidence.js';
import { isPodium, pointsIn, verdictIn } from '../reading.js';
import { publicSightings } from './news.js';

const MOVES_FOR_A_FULL_WIN = 5;

function matchesOf(captainId: string, { stories }: Evidence): Story[] {
  return stories.filter(({ captains }) => captains.includes(captainId));
}

/** Everyone places and no pair meets twice, so there is no no-show, and the limit on wins never applies. */
function pointsFrom({ plan, sightings, stored }: Story, captainId: string): number {
  const [verdict] = sightings.flatMap(({ text }) => verdictIn(text) ?? []);
  if (verdict?.winnerId !== captainId) return Number(verdict?.reason === 'sunk');
  const fired = plan.volleys.slice(0, stored[0]?.volleys.length ?? 0);
  const moves = Math.max(...SEATS.map((seat) => fired.filter((volley) => volley.seat === seat).length));
  return verdict.reason === 'sunk' || moves >= MOVES_FOR_A_FULL_WIN ? 3 : 1;
}

/** The card ends up showing the points for the results that the captains saw, and so does the podium. */
export function* wrongPoints({ name, entrants, sightings }: CupStory, evidence: Evidence): Generator<string> {
  const shown = publicSightings({ sightings });
  const tables = {
    card: shown.findLast(({ text }) => !isPodium(text)),
    podium: shown.findLast(({ text }) => isPodium(text)),
  };
  for (const [table, sighting] of Object.entries(tables)) {
    const points = pointsIn(sighting?.details ?? '');
    for (const id of entrants) {
      const earned = matchesOf(id, evidence).reduce((sum, story) => sum + pointsFrom(story, id), 0);
      if (points.get(id) !== earned)
        yield `${name}: ${id} earned ${earned}, and the ${table} shows ${points.get(id)}`;
    }
  }
}

/** One post shows the podium, once every match has ended. */
export function* wrongPodium({ name, entrants, sightings }: CupStory, evidence: Evidence): Generator<string> {
  const podiums = publicSightings({ sightings }).filter(({ text }) => isPodium(text));
  const posts = new Set(podiums.map(({ messageId }) => messageId));
  if (posts.size !== 1) yield `${name}: ${posts.size} posts show a podium`;
  const matches = entrants.flatMap((id) => matchesOf(id, evidence));
  const isEarly = ({ at }: Sighting): boolean =>
    matches.some(({ stored: [match] }) => !match?.ending || at < match.changedAt);
  if (podiums.some(isEarly)) yield `${name}: the podium came before the last result`;
}

/** No captain is shown a match before their previous one has ended. */
export function* doubleBookings({ name, entrants }: CupStory, evidence: Evidence): Generator<string> {
  for (const id of entrants) {
    let freeAt = Number.NEGATIVE_INFINITY;
    for (const { sightings, stored } of matchesOf(id, evidence)) {
      if ((sightings[0]?.at ?? freeAt) < freeAt) yield `${name}: ${id} was in two matches at once`;
      freeAt = stored[0]?.ending ? stored[0].changedAt : Number.POSITIVE_INFINITY;
    }
  }
}

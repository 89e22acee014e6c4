import type { CupStory, Evidence } from '../evidence.js';
import { championIn } from '../reading.js';
import { verdictOf } from './results.js';

/** Every entrant but one loses one pairing, and one post names the one who is left. */
export function* wrongChampion(
  { name, entrants, sightings }: CupStory,
  { stories }: Evidence,
): Generator<string> {
  const pairings = stories.filter(({ captains }) => entrants.includes(captains[0]));
  const losers = pairings.flatMap((story) =>
    story.captains.filter((id) => id !== verdictOf(story)?.winnerId),
  );
  const unbeaten = entrants.filter((id) => !losers.includes(id));
  if (losers.length !== entrants.length - 1 || unbeaten.length !== 1)
    yield `${name}: ${pairings.length} pairings left ${unbeaten.length} of ${entrants.length} unbeaten`;
  const crownings = sightings.filter(({ text, audience }) => audience === null && championIn(text));
  const posts = new Set(crownings.map(({ messageId }) => messageId));
  if (posts.size !== 1) yield `${name}: ${posts.size} posts name a champion`;
  if (crownings.some(({ text }) => championIn(text) !== unbeaten[0]))
    yield `${name}: the wrong captain is champion`;
}

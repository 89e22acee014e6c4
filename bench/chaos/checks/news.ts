import { type Evidence, keepsOneBoard, type Sighting, type Story } from '../evidence.js';
import { challengeIn, isOpening, isPlacing, turnsIn, verdictIn } from '../reading.js';

// What a channel was told, and when.

export const OPENING = 'the opening';
export const ENDING = 'the ending';

/** Oldest first. */
export function newsIn({ text, details }: Sighting, story: Story): string[] {
  const challenge = challengeIn(details);
  return [
    ...(challenge ? [`challenge ${challenge}`] : []),
    ...(isPlacing(text) ? ['the placing'] : []),
    ...(isOpening(text) ? [OPENING] : []),
    ...turnsIn(text, story).map((turn) => `shot ${turn}`),
    ...(verdictIn(text) ? [ENDING] : []),
  ];
}

/** A live board keeps earlier shots in view, so only its last piece is news. */
export function headlinesIn(sighting: Sighting, story: Story): string[] {
  return newsIn(sighting, story).slice(keepsOneBoard(story.venue) ? -1 : 0);
}

export function publicSightings({ sightings }: Pick<Story, 'sightings'>): Sighting[] {
  return sightings.filter(({ audience }) => audience === null);
}

/** Each piece of news in the order that the channel first heard it, with every message that brought it. */
export function tellings(story: Story, read = newsIn): Map<string, Sighting[]> {
  const told = new Map<string, Sighting[]>();
  for (const sighting of publicSightings(story)) {
    for (const news of read(sighting, story)) {
      const earlier = told.get(news) ?? [];
      if (!earlier.some(({ messageId }) => messageId === sighting.messageId))
        told.set(news, [...earlier, sighting]);
    }
  }
  return told;
}

/** The message that first showed the channel that `turn` had come. */
export function turnShown(told: Map<string, Sighting[]>, turn: number): Sighting | undefined {
  return told.get(turn === 0 ? OPENING : `shot ${turn - 1}`)?.[0];
}

/** The longest stretch between two times in which nothing that the match needs was down. */
export function longestCalm(story: Story, { outages }: Evidence, start: number, end: number): number {
  const breaks = outages.filter(
    ({ shard = story.shard, from, to }) => shard === story.shard && start < to && from < end,
  );
  const starts = [start, ...breaks.map(({ to }) => to)];
  return Math.max(0, ...starts.map((each, index) => (breaks[index]?.from ?? end) - each));
}

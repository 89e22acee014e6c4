import type { Evidence, Outage, Sighting, Story } from '../evidence.js';
import { challengeIn, isOpening, turnsIn, verdictIn } from '../reading.js';
import { causeOf } from './moves.js';

/** In seconds. */
export const PROMISED_WAIT = 10;

const ENDING = 'the ending';

function newsIn({ text, details }: Sighting, story: Story): string[] {
  const challenge = challengeIn(details);
  return [
    ...(challenge ? [`challenge ${challenge}`] : []),
    ...(isOpening(text) ? ['the opening'] : []),
    ...turnsIn(text, story).map((turn) => `shot ${turn}`),
    ...(verdictIn(text) ? [ENDING] : []),
  ];
}

function publicSightings({ sightings }: Story): Sighting[] {
  return sightings.filter(({ audience }) => audience === null);
}

/** Each piece of news in the order that the channel first heard it, with every message that brought it. */
function tellings(story: Story): Map<string, Sighting[]> {
  const told = new Map<string, Sighting[]>();
  for (const sighting of publicSightings(story)) {
    for (const news of newsIn(sighting, story)) {
      const earlier = told.get(news) ?? [];
      if (!earlier.some(({ messageId }) => messageId === sighting.messageId))
        told.set(news, [...earlier, sighting]);
    }
  }
  return told;
}

/** What the channel is owed, in order, each with the interaction that caused it. */
function owed({ stored: [match] }: Story): Map<string, string | null> {
  return new Map([
    ...(match?.shotCauses ?? []).map((cause, turn) => [`shot ${turn}`, cause] as const),
    ...(match?.endCauses ?? []).map((cause) => [ENDING, cause] as const),
  ]);
}

export function* missingReports(story: Story): Generator<string> {
  const told = tellings(story);
  const lastVersions = new Map(publicSightings(story).map((sighting) => [sighting.messageId, sighting]));
  const standing = [...lastVersions.values()].flatMap((sighting) => newsIn(sighting, story));
  for (const news of owed(story).keys()) {
    if (!told.has(news)) yield `${news} was never reported`;
    else if (!standing.includes(news) && (!story.single || news === ENDING)) yield `${news} was edited away`;
  }
}

export function* disorderedReports(story: Story): Generator<string> {
  const due = [...owed(story).keys()];
  const heard = [...tellings(story).keys()].filter((news) => due.includes(news));
  for (const [index, news] of heard.entries()) {
    const before = heard[index - 1];
    if (before && due.indexOf(before) > due.indexOf(news)) yield `${news} came after ${before}`;
  }
}

export interface Repeat {
  readonly news: string;
  readonly cause: 'lost response' | Outage['kind'] | null;
}

/** Each message that tells what an earlier one had, and what kept the bot from recording the earlier one. */
export function repeats(story: Story, { outages }: Evidence): Repeat[] {
  // Moves made in DMs are announced by shard 0.
  const deaths = outages.filter(
    ({ kind, shard }) =>
      kind === 'database crash' || (kind === 'kill' && (shard === 0 || shard === story.shard)),
  );
  const byMessage = new Map<string, Repeat>();
  for (const [news, sightings] of tellings(story)) {
    const inOrder = sightings.toSorted((a, b) => a.sentAt - b.sentAt);
    for (const [index, again] of inOrder.entries()) {
      const earlier = inOrder[index - 1];
      if (!earlier || byMessage.get(again.messageId)?.cause === null) continue;
      const death = deaths.find(({ from, to }) => earlier.sentAt < to && from < again.sentAt);
      byMessage.set(again.messageId, { news, cause: earlier.lost ? 'lost response' : (death?.kind ?? null) });
    }
  }
  return [...byMessage.values()];
}

export interface Wait {
  readonly news: string;
  readonly milliseconds: number;
}

/** For each report, the longest stretch since its move in which nothing was down and it still did not come. */
export function waits(story: Story, { outages }: Evidence): Wait[] {
  const told = tellings(story);
  const relevant = outages.filter(({ shard = story.shard }) => shard === story.shard);
  // What the bot was forbidden to post waits for the next move.
  const reports = [...owed(story)].slice(story.plan.muted?.[1] ?? 0);
  return reports.flatMap(([news, cause]) => {
    const [movedAt, toldAt] = [causeOf(story, cause)?.at, told.get(news)?.[0]?.at];
    if (movedAt === undefined || toldAt === undefined) return [];
    const breaks = relevant.filter(({ from, to }) => movedAt < to && from < toldAt);
    const starts = [movedAt, ...breaks.map(({ to }) => to)];
    const stretches = starts.map((start, index) => (breaks[index]?.from ?? toldAt) - start);
    return [{ news, milliseconds: Math.max(0, ...stretches) }];
  });
}

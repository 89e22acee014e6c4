import type { Evidence, Outage, Sighting, Story } from '../evidence.js';
import { ENDING, headlinesIn, publicSightings, tellings } from './news.js';
import { pings } from './pings.js';

export interface Repeat {
  readonly news: string;
  readonly cause: 'lost response' | 'deleted message' | Outage['kind'] | null;
}

/** Each message that tells what an earlier one had, and what kept the bot from leaving it at that one. */
export function repeatedReports(story: Story, evidence: Evidence): Repeat[] {
  const told = tellings(story, headlinesIn);
  if (story.venue === 'thread') {
    // The card that the thread hangs from gets the result too.
    const card = publicSightings(story).find(({ text }) => text.includes('The battle is in'))?.messageId;
    const cards = new Set([card, ...(told.get('the placing') ?? []).map(({ messageId }) => messageId)]);
    told.set(ENDING, told.get(ENDING)?.filter(({ messageId }) => !cards.has(messageId)) ?? []);
  }
  return repeatsIn(told, story, evidence);
}

export function repeatedPings(story: Story, evidence: Evidence): Repeat[] {
  const sent = new Map<string, Sighting[]>();
  for (const { captainId, about, sighting } of pings(story)) {
    const news = `the ping of ${captainId} for ${about}`;
    sent.set(news, [...(sent.get(news) ?? []), sighting]);
  }
  return repeatsIn(sent, story, evidence);
}

function repeatsIn(told: Map<string, Sighting[]>, story: Story, { outages }: Evidence): Repeat[] {
  // Moves made in DMs are announced by shard 0.
  const deaths = outages.filter(
    ({ kind, shard }) =>
      kind === 'database crash' || (kind === 'kill' && (shard === 0 || shard === story.shard)),
  );
  const causeOf = (earlier: Sighting, again: Sighting): Repeat['cause'] => {
    if (earlier.lost) return 'lost response';
    if (story.deleted.includes(earlier.messageId)) return 'deleted message';
    return deaths.find(({ from, to }) => earlier.sentAt < to && from < again.sentAt)?.kind ?? null;
  };
  const byMessage = new Map<string, Repeat>();
  for (const [news, sightings] of told) {
    const inOrder = sightings.toSorted((a, b) => a.sentAt - b.sentAt);
    for (const [index, again] of inOrder.entries()) {
      const earlier = inOrder[index - 1];
      if (earlier && byMessage.get(again.messageId)?.cause !== null)
        byMessage.set(again.messageId, { news, cause: causeOf(earlier, again) });
    }
  }
  return [...byMessage.values()];
}

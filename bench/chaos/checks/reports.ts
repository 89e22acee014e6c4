import { canPost, type Evidence, keepsOneBoard, type Story } from '../evidence.js';
import { causeOf } from './moves.js';
import { ENDING, longestCalm, newsIn, publicSightings, tellings } from './news.js';

/** In seconds. */
export const PROMISED_WAIT = 10;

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
  const stillShown = [...lastVersions.values()].flatMap((sighting) => newsIn(sighting, story));
  for (const news of owed(story).keys()) {
    if (!told.has(news)) yield `${news} was never reported`;
    else if (!stillShown.includes(news) && (!keepsOneBoard(story.venue) || news === ENDING))
      yield `${news} was edited away`;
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

export interface Wait {
  readonly news: string;
  readonly milliseconds: number;
}

/** For each report, the longest stretch since its move in which nothing was down and it still did not come. */
export function waits(story: Story, evidence: Evidence): Wait[] {
  const told = tellings(story);
  // What the bot was forbidden to post, or had no token for, waits for the next press.
  const reports = canPost(story.venue) ? [...owed(story)].slice(story.plan.muted?.[1] ?? 0) : [];
  return reports.flatMap(([news, cause]) => {
    const movedAt = cause === null ? story.stored[0]?.changedAt : causeOf(story, cause)?.at;
    const toldAt = told.get(news)?.[0]?.at;
    if (movedAt === undefined || toldAt === undefined) return [];
    return [{ news, milliseconds: longestCalm(story, evidence, movedAt, toldAt) }];
  });
}

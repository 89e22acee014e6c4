import { canPost, type Evidence, keepsOneBoard, type Sighting, type Story } from '../evidence.js';
import { seatOnTurn } from '../plan.js';
import { isReminder } from '../reading.js';
import { causeOf } from './moves.js';
import { longestCalm, newsIn, OPENING, publicSightings, tellings, turnShown } from './news.js';

/** How long the ping of a captain who has just moved is held back. */
const HOLD = 30_000;

export interface Ping {
  readonly captainId: string;
  /** The latest news when it was sent. */
  readonly about: string;
  readonly sighting: Sighting;
}

/** Reminders are left out, since a clock that starts afresh gives another. */
export function pings(story: Story): Ping[] {
  const heard = new Set<string>();
  return publicSightings(story)
    .toSorted((a, b) => a.sentAt - b.sentAt)
    .flatMap((sighting) => {
      for (const news of newsIn(sighting, story)) heard.add(news);
      const about = [...heard].at(-1) ?? 'nothing';
      return isReminder(sighting.text)
        ? []
        : sighting.pinged.map((captainId) => ({ captainId, about, sighting }));
    });
}

export function* strayPings(story: Story): Generator<string> {
  for (const { captainId, about } of pings(story)) {
    const turn = about === OPENING ? 0 : Number(/^shot (\d+)/.exec(about)?.[1]) + 1;
    const awaited = Number.isNaN(turn) ? story.captains : [story.captains[seatOnTurn(story.plan, turn)]];
    if (!awaited.includes(captainId)) yield `${captainId} was pinged after ${about}, with nothing to do`;
  }
}

/**
 * A captain who leaves a turn untaken must be pinged, `maxWait` milliseconds after the hold at the latest.
 * Each press of theirs starts the hold again, as when they pick the cells of a salvo.
 */
export function* missingPings(story: Story, evidence: Evidence, maxWait: number): Generator<string> {
  const { plan, venue, captains, stored } = story;
  const [match] = stored;
  if (!match || !canPost(venue)) return;
  const told = tellings(story);
  for (let turn = plan.muted ? plan.muted[1] + 1 : 0; turn <= match.volleys.length; turn++) {
    const [shown, seat] = [turnShown(told, turn), seatOnTurn(plan, turn)];
    const firesAgain = plan.volleys[turn - 1]?.seat === seat && !keepsOneBoard(venue);
    if (!shown || firesAgain) continue;
    const movedAt = causeOf(story, match.shotCauses[turn])?.at ?? match.changedAt;
    const ping = publicSightings(story).find(
      ({ pinged, at }) => at >= shown.at && pinged.includes(captains[seat]),
    );
    const until = Math.min(movedAt, ping?.at ?? movedAt);
    const presses = story.acts
      .filter(({ userId, at }) => userId === captains[seat] && at > shown.at && at < until)
      .map(({ at }) => at);
    const idleFrom = [shown.at, ...presses].sort((a, b) => a - b);
    const unpinged = Math.max(
      ...idleFrom.map((from, nth) => longestCalm(story, evidence, from + HOLD, idleFrom[nth + 1] ?? until)),
    );
    if (unpinged > maxWait) yield `the ping for turn ${turn} was ${Math.round(unpinged)} ms overdue`;
  }
}

import { encodeBerths } from '../../../src/discord/parts/custom-id.js';
import { other, SEATS, type Seat } from '../../../src/game/seat.js';
import { type Evidence, type Sighting, type Story, seatOf } from '../evidence.js';
import { type Ship, typed } from '../plan.js';
import { verdictIn } from '../reading.js';

/** A refusal's example comes from its reader's own fleet. In many matches, one is bound to be where an enemy lies. */
const EXAMPLE = /One that fits: `[^`]*`/;

/** As a board's alt text, or a board in words, gives it. */
export function described({ length, cells }: Ship): string {
  return `(${length}) at ${[...new Set([cells[0], cells.at(-1)])].join(' to ')}`;
}

/** B1 is not B10. */
export function shows(text: string, words: string): boolean {
  return text
    .split(words)
    .slice(1)
    .some((rest) => !/^\d/.test(rest));
}

/** When the shot that sinks it was first fired. */
function sunkAt({ plan, acts }: Story, owner: Seat, { cells }: Ship): number {
  const turn = plan.volleys.findIndex(
    ({ seat, shots }) =>
      seat === other(owner) && shots.some(({ cell, outcome }) => outcome === 'sunk' && cells.includes(cell)),
  );
  return Math.min(...acts.filter(({ intent }) => intent === `shot ${turn}`).map(({ at }) => at));
}

/** The result shows both fleets to everyone. A delayed edit can put an earlier text above its picture. */
function beforeTheEnd({ sightings }: Story): Sighting[] {
  const end = Math.min(...sightings.filter(({ text }) => verdictIn(text)).map(({ at }) => at));
  return sightings.filter(({ at }) => at < end);
}

interface Owner {
  readonly captainId: string;
  readonly fleet: string;
}

function ownerAt({ captains, plan }: Story, seat: Seat): Owner {
  return { captainId: captains[seat], fleet: plan.fleets[seat].map(described).sort().join() };
}

/**
 * Whether a picture is the reader's own. Small fleets repeat and long names are cut short, so a captain in
 * another match with the same fleet can be sent the very same bytes.
 */
function isOwn(story: Story, audience: string | null, { captainId, fleet }: Owner): boolean {
  const seat = seatOf(story, audience);
  const isTwin = seat !== null && seatOf(story, captainId) === null && ownerAt(story, seat).fleet === fleet;
  return captainId === audience || isTwin;
}

/** The pictures that a captain was sent of their own fleet, each with that captain. */
export function privatePictures(stories: readonly Story[]): Map<string, Owner> {
  return new Map(
    stories.flatMap((story) =>
      SEATS.flatMap((seat) =>
        beforeTheEnd(story)
          .filter(({ audience }) => audience === story.captains[seat])
          .filter(({ details }) => story.plan.fleets[seat].some((ship) => shows(details, described(ship))))
          .flatMap(({ files }) => files.map((hash) => [hash, ownerAt(story, seat)] as const)),
      ),
    ),
  );
}

export function* leaks(story: Story, { log }: Evidence, owners: Map<string, Owner>): Generator<string> {
  const { mode } = story.plan;
  for (const seat of SEATS) {
    const fleet = story.plan.fleets[seat];
    const secrets = [
      { words: encodeBerths(fleet), until: Number.POSITIVE_INFINITY },
      ...fleet.flatMap((ship) =>
        [described(ship), typed(mode, [ship])].map((words) => ({ words, until: sunkAt(story, seat, ship) })),
      ),
    ];
    if (log.includes(typed(mode, fleet))) yield 'a fleet is in the log';
    for (const { audience, text, details, exposed, at, messageId } of beforeTheEnd(story)) {
      if (audience === story.captains[seat]) continue;
      const shown = [audience ? text.replace(EXAMPLE, '') : text, details, exposed].join('\n');
      const leak = secrets.find(({ words, until }) => at < until && shows(shown, words));
      if (leak) yield `message ${messageId} shows "${leak.words}" to ${audience ?? 'the channel'}`;
    }
  }
  for (const { audience, files, messageId } of story.sightings) {
    if (files.flatMap((hash) => owners.get(hash) ?? []).some((owner) => !isOwn(story, audience, owner))) {
      yield `message ${messageId} shows a private picture to ${audience ?? 'the channel'}`;
    }
  }
}

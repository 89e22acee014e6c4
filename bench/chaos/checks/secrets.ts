import { encodeBerths } from '../../../src/discord/parts/custom-id.js';
import { other, SEATS, type Seat } from '../../../src/game/seat.js';
import type { Evidence, Sighting, Story } from '../evidence.js';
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

/** The result shows both fleets to everyone. */
function beforeTheEnd({ sightings }: Story): Sighting[] {
  return sightings.filter(({ text }) => !verdictIn(text));
}

/** The pictures that a captain was sent of their own fleet, each with that captain. */
export function privatePictures(stories: readonly Story[]): Map<string, string> {
  return new Map(
    stories.flatMap((story) =>
      SEATS.flatMap((seat) =>
        beforeTheEnd(story)
          .filter(({ audience }) => audience === story.captains[seat])
          .filter(({ details }) => story.plan.fleets[seat].some((ship) => shows(details, described(ship))))
          .flatMap(({ files }) => files.map((hash) => [hash, story.captains[seat]] as const)),
      ),
    ),
  );
}

export function* leaks(story: Story, { log }: Evidence, owners: Map<string, string>): Generator<string> {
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
    if (files.some((hash) => (owners.get(hash) ?? audience) !== audience)) {
      yield `message ${messageId} shows a private picture to ${audience ?? 'the channel'}`;
    }
  }
}

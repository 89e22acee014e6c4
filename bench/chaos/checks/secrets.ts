import { encodeBerths } from '../../../src/discord/custom-id.js';
import { other, SEATS, type Seat } from '../../../src/game/seat.js';
import type { Berth } from '../../../src/game/vessel.js';
import type { Evidence, Sighting, Story } from '../evidence.js';
import { cellsUnder, typed } from '../plan.js';
import { verdictIn } from '../reading.js';

/** As a board's alt text, or a board in words, gives it. */
export function described(berth: Berth): string {
  const cells = cellsUnder(berth);
  return `(${berth.length}) ${cells[0]} to ${cells.at(-1)}`;
}

/** When the shot that sinks it was first fired. */
function sunkAt({ plan, acts }: Story, owner: Seat, berth: Berth): number {
  const turns = cellsUnder(berth).map((cell) =>
    plan.shots.findIndex((shot) => shot.seat === other(owner) && shot.cell === cell),
  );
  const sinking = turns.includes(-1)
    ? []
    : acts.filter(({ intent }) => intent === `shot ${Math.max(...turns)}`);
  return Math.min(...sinking.map(({ at }) => at));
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
          .filter(({ details }) =>
            story.plan.fleets[seat].some((berth) => details.includes(described(berth))),
          )
          .flatMap(({ files }) => files.map((hash) => [hash, story.captains[seat]] as const)),
      ),
    ),
  );
}

export function* leaks(story: Story, { log }: Evidence, owners: Map<string, string>): Generator<string> {
  for (const seat of SEATS) {
    const fleet = story.plan.fleets[seat];
    const secrets = [
      { words: encodeBerths(fleet), until: Number.POSITIVE_INFINITY },
      ...fleet.flatMap((berth) =>
        [described(berth), typed([berth])].map((words) => ({ words, until: sunkAt(story, seat, berth) })),
      ),
    ];
    if (log.includes(typed(fleet))) yield 'a fleet is in the log';
    for (const { audience, text, details, exposed, at, messageId } of beforeTheEnd(story)) {
      if (audience === story.captains[seat]) continue;
      const shown = [text, details, exposed].join('\n');
      const leak = secrets.find(({ words, until }) => at < until && shown.includes(words));
      if (leak) yield `message ${messageId} shows "${leak.words}" to ${audience ?? 'the channel'}`;
    }
  }
  for (const { audience, files, messageId } of story.sightings) {
    if (files.some((hash) => (owners.get(hash) ?? audience) !== audience)) {
      yield `message ${messageId} shows a private picture to ${audience ?? 'the channel'}`;
    }
  }
}

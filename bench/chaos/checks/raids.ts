import { isDeepStrictEqual } from 'node:util';
import { other, SEATS, type Seat } from '../../../src/game/seat.js';
import type { Evidence, RaidStory, StoredRaid } from '../evidence.js';
import { type Ship, typed } from '../plan.js';
import { crewShotsIn, isSummary, raidWinnerIn } from '../reading.js';
import { causeOf, wasDenied } from './moves.js';
import { publicSightings } from './news.js';
import { described, shows } from './secrets.js';

// A raid has no plan, because the bot draws its fleets and its members race. It is judged by the stored fleets.

const CREW = 0;

/** The move that hit the last cell of a ship, or -1 if it is afloat. */
function sinking({ volleys }: StoredRaid, owner: Seat, { cells }: Ship): number {
  const hits = cells.map((cell) =>
    volleys.findIndex(({ seat, shots }) => seat !== owner && shots.some((shot) => shot.cell === cell)),
  );
  return hits.includes(-1) ? -1 : Math.max(...hits);
}

export function* raidLeaks(story: RaidStory, { log }: Evidence): Generator<string> {
  const [raid] = story.stored;
  if (!raid) return;
  const early = story.sightings.filter(({ text }) => raidWinnerIn(text) === null);
  const isCrew = (audience: string | null): boolean => story.members.some((id) => id === audience);
  for (const seat of SEATS) {
    if (log.includes(typed('harbor', raid.fleets[seat]))) yield 'a fleet is in the log';
    for (const ship of raid.fleets[seat]) {
      // Both fleets may have a ship in the same place, and words cannot tell whose is meant.
      if (raid.fleets[other(seat)].some((twin) => described(twin) === described(ship))) continue;
      const until =
        causeOf(story, raid.shotCauses[sinking(raid, seat, ship)])?.at ?? Number.POSITIVE_INFINITY;
      for (const { audience, text, details, at, messageId } of early) {
        if (at >= until || (seat === CREW && isCrew(audience))) continue;
        if ([described(ship), typed('harbor', [ship])].some((words) => shows(text + details, words)))
          yield `message ${messageId} shows "${described(ship)}" to ${audience ?? 'the channel'}`;
      }
    }
  }
  const pictures = new Set(early.flatMap(({ audience, files }) => (isCrew(audience) ? files : [])));
  for (const { audience, files, messageId } of early) {
    if (!isCrew(audience) && files.some((hash) => pictures.has(hash)))
      yield `message ${messageId} shows a private picture to ${audience ?? 'the channel'}`;
  }
}

function crewMoves({
  volleys,
  gunners,
}: StoredRaid): { move: number; cell: string; gunnerId: string | null }[] {
  return volleys.flatMap(({ seat, shots }, move) =>
    seat === CREW ? shots.map(({ cell }) => ({ move, cell, gunnerId: gunners[move] ?? null })) : [],
  );
}

export function* lostCrewMoves(story: RaidStory): Generator<string> {
  const [raid] = story.stored;
  if (!raid) return;
  const moves = crewMoves(raid);
  const hulls = raid.fleets[other(CREW)].flatMap(({ cells }) => cells);
  for (const { text, at } of story.sightings) {
    for (const { cell, gunnerId, isHit } of crewShotsIn(text)) {
      const made = moves.find((each) => each.cell === cell && each.gunnerId === gunnerId);
      if (!made) yield `the shot of ${gunnerId} at ${cell} is not stored`;
      else if ((causeOf(story, raid.shotCauses[made.move])?.at ?? 0) > at)
        yield `the shot at ${cell} had to be fired again`;
      if (isHit !== hulls.includes(cell)) yield `a message gives the wrong outcome at ${cell}`;
    }
  }
}

export function* extraCrewMoves(story: RaidStory, evidence: Evidence): Generator<string> {
  const [raid, second] = story.stored;
  if (second) yield 'the channel has two raids';
  if (!raid) return;
  const moves = crewMoves(raid);
  if (new Set(moves.map(({ cell }) => cell)).size < moves.length) yield 'a cell was fired at twice';
  if (Object.keys(raid.gunners).length !== moves.length) yield 'the gunners are not one for each move';
  for (const { move, cell, gunnerId } of moves) {
    const act = causeOf(story, raid.shotCauses[move]);
    if (act?.intent !== `cell ${cell}` || act.userId !== gunnerId) yield `its gunner never asked for ${cell}`;
    else if (wasDenied(act, evidence)) yield `${cell} stands, but its gunner was told that it did not`;
  }
}

export function* staleRaidBoard(story: RaidStory): Generator<string> {
  const [raid] = story.stored;
  const versions = publicSightings(story);
  const standing = [...new Map(versions.map(({ messageId, text }) => [messageId, text])).values()];
  if (standing.every((text) => raidWinnerIn(text) === null))
    yield 'the public board does not show the result';
  // A board that is far behind sums up what it missed, and need not list the cells.
  if (!raid || versions.some(({ text }) => isSummary(text))) return;
  const told = versions.flatMap(({ text }) => crewShotsIn(text).map(({ cell }) => cell));
  for (const { cell } of crewMoves(raid)) if (!told.includes(cell)) yield `${cell} was never reported`;
}

export function* raidPings({ sightings }: RaidStory): Generator<string> {
  for (const id of sightings.flatMap(({ pinged }) => pinged)) yield `${id} was pinged`;
}

export function* wrongRaidResult({ stored: [raid], sightings }: RaidStory): Generator<string> {
  if (raid?.endCauses.length !== 1) return yield `it ended ${raid?.endCauses.length ?? 0} times`;
  const winners = SEATS.filter((seat) =>
    raid.fleets[other(seat)].every((ship) => sinking(raid, other(seat), ship) >= 0),
  );
  if (!isDeepStrictEqual(winners, [raid.winner])) yield 'the stored result does not follow from the shots';
  if (sightings.some(({ text }) => (raidWinnerIn(text) ?? raid.winner) !== raid.winner))
    yield 'a message gives another result';
}

import { isDeepStrictEqual } from 'node:util';
import { other, SEATS, type Seat } from '../../../src/game/seat.js';
import { COSTS, FIRST_CHARGES, reachOf } from '../arsenal.js';
import { type Evidence, isHunt, type RaidStory, type StoredRaid } from '../evidence.js';
import { gridOf, type PlannedVolley, type Ship, typed } from '../plan.js';
import { ANY_GUNNER, crewMovesIn, isSummary, movesIn, raidWinnerIn } from '../reading.js';
import { causeOf, wasDenied } from './moves.js';
import { publicSightings } from './news.js';
import { described, shows } from './secrets.js';

// A raid has no plan, because the bot draws its fleets and its members race. It is judged by the stored fleets.
// So are hunts and matches against the computer, whose captain is a crew of one.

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
  for (const seat of isHunt(story) ? [other(CREW)] : SEATS) {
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

interface CrewMove extends PlannedVolley {
  readonly move: number;
  readonly cells: readonly string[];
  /** What `/fire` would be given for it. */
  readonly words: string;
  readonly gunnerId: string | null;
}

function crewMoves({ volleys, gunners }: StoredRaid): CrewMove[] {
  return volleys.flatMap((volley, move) => {
    const cells = volley.shots.map(({ cell }) => cell);
    const words = volley.weapon ? `${volley.weapon} ${volley.aim}` : cells.join(' ');
    return volley.seat === CREW ? { ...volley, move, cells, words, gunnerId: gunners[move] ?? null } : [];
  });
}

function hullsOf({ fleets }: StoredRaid): string[] {
  return fleets[other(CREW)].flatMap(({ cells }) => cells);
}

export function* lostCrewMoves(story: RaidStory): Generator<string> {
  const [raid] = story.stored;
  if (!raid) return;
  const [moves, hulls] = [crewMoves(raid), hullsOf(raid)];
  const hitsOf = ({ cells }: CrewMove): string[] => cells.filter((cell) => hulls.includes(cell));
  const told = story.sightings.flatMap((sighting) =>
    movesIn(sighting, story).map((move) => ({ ...move, at: sighting.at })),
  );
  if (told.length === 0) yield 'no message could be read for its moves';
  for (const { typed: words, gunnerId, hits, at } of told) {
    // Two torpedoes may be launched from one cell.
    const alike = moves.filter(
      (each) => each.words === words && [each.gunnerId, ANY_GUNNER].includes(gunnerId),
    );
    const made = alike.find((each) => isDeepStrictEqual(hitsOf(each), hits));
    if (alike.length === 0) yield `the move of ${gunnerId} at ${words} is not stored`;
    else if (!made) yield `a message gives the wrong outcome for ${words}`;
    else if ((causeOf(story, raid.shotCauses[made.move])?.at ?? 0) > at)
      yield `${words} had to be fired again`;
  }
}

export function* extraCrewMoves(story: RaidStory, evidence: Evidence): Generator<string> {
  const [raid, second] = story.stored;
  if (second && story.kind !== 'computer') yield 'the channel has two games';
  if (!raid) return;
  const moves = crewMoves(raid);
  const fired = moves.flatMap(({ cells }) => cells);
  if (new Set(fired).size < fired.length) yield 'a cell was fired at twice';
  if (Object.keys(raid.gunners).length !== moves.length) yield 'the gunners are not one for each move';
  for (const { move, cells, weapon, words, gunnerId } of moves) {
    const act = causeOf(story, raid.shotCauses[move]);
    // A salvo is fired by a tap on one of its cells.
    const isAsked = (weapon ? [words] : cells).some((each) => act?.intent === `cell ${each}`);
    if (!act || !isAsked || act.userId !== gunnerId) yield `its gunner never asked for ${words}`;
    else if (wasDenied(act, evidence)) yield `${words} stands, but its gunner was told that it did not`;
  }
}

/** Members who fire at once must not spend the same charges, and a weapon must reach what the rules say. */
export function* wrongWeapons({ stored: [raid] }: RaidStory): Generator<string> {
  if (!raid) return;
  const hulls = hullsOf(raid);
  let [open, charges] = [gridOf(raid.size), FIRST_CHARGES];
  for (const { weapon, aim, cells, words } of crewMoves(raid)) {
    if (weapon && aim) {
      charges -= COSTS[weapon];
      if (charges < 0) yield `${words} was fired without the charges`;
      if (!isDeepStrictEqual(cells, reachOf(weapon, aim, open, hulls))) yield `${words} reached other cells`;
    }
    if (!cells.some((cell) => hulls.includes(cell))) charges++;
    open = open.filter((cell) => !cells.includes(cell));
  }
}

export function* staleRaidBoard(story: RaidStory): Generator<string> {
  if (isHunt(story)) return;
  const [raid] = story.stored;
  const versions = publicSightings(story);
  const lastTexts = [...new Map(versions.map(({ messageId, text }) => [messageId, text])).values()];
  if (lastTexts.every((text) => raidWinnerIn(text) === null))
    yield 'the public board does not show the result';
  // A board that is far behind sums up what it missed, and need not list the cells.
  if (!raid || versions.some(({ text }) => isSummary(text))) return;
  const told = versions.flatMap(({ text }) => crewMovesIn(text).map((move) => move.typed));
  for (const { words } of crewMoves(raid)) if (!told.includes(words)) yield `${words} was never reported`;
}

export function* raidPings({ sightings }: RaidStory): Generator<string> {
  for (const id of sightings.flatMap(({ pinged }) => pinged)) yield `${id} was pinged`;
}

export function* wrongRaidResult({ stored: [raid], sightings }: RaidStory): Generator<string> {
  if (raid?.endCauses.length !== 1) return yield `it ended ${raid?.endCauses.length ?? 0} times`;
  const isSunk = (seat: Seat): boolean =>
    raid.fleets[seat].length > 0 && raid.fleets[seat].every((ship) => sinking(raid, seat, ship) >= 0);
  const winners = SEATS.filter((seat) => isSunk(other(seat)));
  if (!isDeepStrictEqual(winners, [raid.winner])) yield 'the stored result does not follow from the shots';
  if (sightings.some(({ text }) => (raidWinnerIn(text) ?? raid.winner) !== raid.winner))
    yield 'a message gives another result';
}

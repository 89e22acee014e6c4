import { isDeepStrictEqual } from 'node:util';
import type { BySeat, Seat } from '../../src/game/seat.js';
import { isHunt, type RaidStory, type Sighting, type Story, seatOf, type Verdict } from './evidence.js';
import type { PlannedShot } from './plan.js';

// What a person can read in the bot's messages. When their wording changes, this must follow.

/** Everyone is named after their id, so a name and a mention are read alike. */
export const NAME_PREFIX = 'Cpt';
const PERSON = `(?:<@|${NAME_PREFIX})(\\d+)>?`;
const REPORT = new RegExp(`${PERSON} fired (at|\\d+ shots?\\.) (.*)`, 'g');
const WEAPON = new RegExp(
  `${PERSON} \\w+ a (torpedo|bomb|barrage) \\w+ \\*\\*(\\w+)\\*\\*: (?:Miss|Hit ([^!]*)!)`,
  'g',
);
const SHOT = /\*\*(\w+)\*\*: (Miss\.|Hit - vessel sunk!|Hit! [^*]* destroyed\.|Hit!)/g;
const OUTCOMES: Record<string, PlannedShot['outcome']> = { 'Miss.': 'miss', 'Hit!': 'hit' };
const LAST_MOVES = new RegExp(`Last (?:shot|move)s? by ${PERSON}: ([^.]*)\\.`);
const LAST_MOVE = /(?:(\w+) at )?([A-Z]\d+) \(([^)]*)\)/g;
const WIN = new RegExp(`${PERSON} \\*\\*wins!\\*\\*(.*)`);

/** Stands for a gunner whose name the bot could not read, and who may be any member. */
export const ANY_GUNNER = '0';

/** While its database is down, the bot calls people "A captain". The colour before that says which seat. */
export function renamed(sighting: Sighting, [blue, orange]: BySeat<string>): Sighting {
  const text = sighting.text.replace(
    /(🔵|🟠)(\s)A captain/g,
    (_, colour: string, space: string) => `${colour}${space}${NAME_PREFIX}${colour === '🔵' ? blue : orange}`,
  );
  return { ...sighting, text };
}

export function peopleIn(text: string): string[] {
  return [...text.matchAll(new RegExp(PERSON, 'g'))].map(([, id = '']) => id);
}

/** The turn of each volley that `text` tells of, from 0; -1 for one that is not as planned. */
export function turnsIn(text: string, story: Pick<Story, 'plan' | 'captains'>): number[] {
  const { volleys } = story.plan;
  const turns = [...text.matchAll(REPORT)].flatMap(([, userId = '', form, rest = '']) => {
    const seat = seatOf(story, userId);
    if (form === 'at') {
      const shots = [...rest.matchAll(SHOT)].map(([, cell, words = '']) => ({
        cell,
        outcome: OUTCOMES[words] ?? 'sunk',
      }));
      return volleys.findIndex(
        (volley) => volley.shots[0]?.cell === shots[0]?.cell && isDeepStrictEqual(volley, { seat, shots }),
      );
    }
    // Where room is short, one line lists a captain's hits and then their misses.
    const [hits, misses] = rest.split('Misses:').map(cellsIn);
    const isListed = ({ cell, outcome }: PlannedShot): boolean =>
      (outcome === 'miss' ? misses : hits)?.includes(cell) ?? false;
    return volleys.flatMap((volley, turn) =>
      volley.seat === seat && volley.shots.every(isListed) ? turn : [],
    );
  });
  const armed = [...text.matchAll(WEAPON)].map(([, userId = '', weapon, aim, hits = '']) =>
    volleys.findIndex((volley) => {
      const struck = volley.shots.filter(({ outcome }) => outcome !== 'miss').map(({ cell }) => cell);
      const planned = [volley.seat, volley.weapon, volley.aim, struck.join(', ')];
      return isDeepStrictEqual(planned, [seatOf(story, userId), weapon, aim, hits]);
    }),
  );
  return [...turns, ...armed].sort((a, b) => a - b);
}

export function verdictIn(text: string): Verdict | null {
  if (text.includes('A moderator ended')) return { winnerId: null, reason: 'moderated' };
  const [, winnerId, how = ''] = WIN.exec(text) ?? [];
  const reason = how.includes('resigned') ? 'resigned' : how.includes('ran out of time') ? 'timeout' : 'sunk';
  return winnerId ? { winnerId, reason } : null;
}

export function isPlacing(text: string): boolean {
  return text.includes('Place your fleets');
}

export function isReady(text: string, captainId: string): boolean {
  return text.includes(`${captainId} is ready`) || text.includes('Ready and locked');
}

export function isOpening(text: string): boolean {
  return text.includes('The battle begins');
}

export function isReminder(text: string): boolean {
  return text.includes('your time is nearly up');
}

export function challengeIn(details: string): string | undefined {
  return /"accept:([\w-]+)"/.exec(details)?.[1];
}

/** The turn that a board's firing buttons are for. */
export function turnOffered(details: string): number | undefined {
  const turn = /"column:[\w-]+:(\d+):/.exec(details)?.[1];
  return turn === undefined ? undefined : Number(turn);
}

/** The match whose card asks for fleets. */
export function pairingIn(details: string): string | undefined {
  return /"panel:([\w-]+)"/.exec(details)?.[1];
}

export function championIn(text: string): string | undefined {
  return new RegExp(`${PERSON} is the \\*\\*champion`).exec(text)?.[1];
}

export function isTimeUp(text: string): boolean {
  return text.includes('Time is up');
}

export function isPodium(text: string): boolean {
  return text.includes('The arena is over');
}

/** Each captain's points, from the alt text of an arena's table. */
export function pointsIn(alt: string): Map<string, number> {
  const rows = alt.matchAll(new RegExp(`Place \\d+: ${PERSON}, (\\d+) point`, 'g'));
  return new Map([...rows].map(([, id = '', points]) => [id, Number(points)]));
}

/** A move as a message tells it. `typed` is what `/fire` would be given for it. */
export interface ToldMove {
  readonly gunnerId: string;
  readonly typed: string;
  readonly hits: readonly string[];
}

export function cellsIn(text: string): string[] {
  return text.match(/\b[A-Z]\d+\b/g) ?? [];
}

/** The moves that `text` reports with a person's name. */
export function crewMovesIn(text: string): ToldMove[] {
  const plain = [...text.matchAll(REPORT)].flatMap(([, gunnerId = '', form, rest = '']) => {
    if (form !== 'at') return [];
    const shots = [...rest.matchAll(SHOT)];
    const hits = shots.flatMap(([, cell = '', words]) => (words === 'Miss.' ? [] : cell));
    return { gunnerId, typed: shots.map(([, cell]) => cell).join(' '), hits };
  });
  const armed = [...text.matchAll(WEAPON)].map(([, gunnerId = '', weapon, aim, hits = '']) => ({
    gunnerId,
    typed: `${weapon} ${aim}`,
    hits: cellsIn(hits),
  }));
  return [...plain, ...armed];
}

/** A hunt's board names its last moves only in its alt text. */
function huntMovesIn(details: string): ToldMove[] {
  const [, gunnerId = '', list = ''] = LAST_MOVES.exec(details) ?? [];
  return [...list.matchAll(LAST_MOVE)].map(([, weapon, cell = '', outcome = '']) =>
    weapon
      ? { gunnerId, typed: `${weapon.toLowerCase()} ${cell}`, hits: cellsIn(outcome) }
      : { gunnerId, typed: cell, hits: outcome === 'miss' ? [] : [cell] },
  );
}

export function movesIn({ text, details }: Sighting, story: Pick<RaidStory, 'kind'>): ToldMove[] {
  return isHunt(story) ? huntMovesIn(details) : crewMovesIn(text);
}

/** The cells that a summary says the crew fired at. */
export function summedUpIn(text: string): string[] {
  return cellsIn(/The crew fired \d+ shots?\..*/.exec(text)?.[0] ?? '');
}

export function isSummary(text: string): boolean {
  return / fired \d+ shots?\./.test(text);
}

/** The crew, or a lone captain, has the first seat, and the computer the second. */
export function raidWinnerIn(text: string): Seat | null {
  if (WIN.test(text) || /The crew \*\*wins!|You sank the fleet/.test(text)) return 0;
  return text.includes('**wins!**') ? 1 : null;
}

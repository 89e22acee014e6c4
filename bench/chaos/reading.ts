import { isDeepStrictEqual } from 'node:util';
import type { Seat } from '../../src/game/seat.js';
import { type Story, seatOf, type Verdict } from './evidence.js';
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
const WIN = new RegExp(`${PERSON} \\*\\*wins!\\*\\*(.*)`);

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
    const [hits, misses] = rest.split('Misses:').map((part): string[] => part.match(/\b[A-Z]\d+\b/g) ?? []);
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

/** Each captain's points, from the alt text of an arena's table. */
export function pointsIn(alt: string): Map<string, number> {
  const rows = alt.matchAll(new RegExp(`Place \\d+: ${PERSON}, (\\d+) point`, 'g'));
  return new Map([...rows].map(([, id = '', points]) => [id, Number(points)]));
}

/** The single shots that `text` reports with a gunner's name. */
export function crewShotsIn(text: string): { gunnerId: string; cell: string; isHit: boolean }[] {
  return [...text.matchAll(REPORT)].flatMap(([, gunnerId = '', , rest = '']) =>
    [...rest.matchAll(SHOT)].map(([, cell = '', words]) => ({ gunnerId, cell, isHit: words !== 'Miss.' })),
  );
}

export function isSummary(text: string): boolean {
  return / fired \d+ shots?\./.test(text);
}

/** The crew has the first seat of a raid, and the computer the second. */
export function raidWinnerIn(text: string): Seat | null {
  return text.includes('The crew **wins!**') ? 0 : text.includes('**wins!**') ? 1 : null;
}

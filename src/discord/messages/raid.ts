import { FOLLOW_UP } from '../../game/crew.js';
import { wrecksAmong } from '../../game/match.js';
import type { Words } from '../../locales/words.js';
import { followUpEnd, type PublicMatch } from '../../service/handle.js';
import { SECOND } from '../../service/time.js';
import { button, buttonRows, Danger, Primary } from '../parts/components.js';
import { escapedName } from '../parts/names.js';
import { dotted, lines, small } from '../parts/text.js';
import type { Row } from '../transport/post.js';

// The parts of a board that differ when a crew holds a seat.

const CREDITED = 3;

/** A crew's public board has no aiming buttons, because several people may be aiming at once. */
export function crewRows(t: Words, { id }: PublicMatch): Row[] {
  return buttonRows(button(t, 'takeAim', [id], { style: Danger }), button(t, 'ourFleet', [id]));
}

export function crewCall(t: Words, match: PublicMatch, now: Date): string {
  const last = match.gunners.at(-1);
  return last && followUpEnd(match, now)
    ? t('raid.again', { name: escapedName(t, last), seconds: FOLLOW_UP / SECOND })
    : t('raid.call');
}

/** The best few gunners by hits and then by ships sunk, whoever sank the last ship, and how many took part. */
export function crewCredits(t: Words, match: PublicMatch): string {
  const { volleys, ending } = match.spectate();
  const last = match.gunners.at(-1);
  const finisherId = ending?.reason === 'sunk' && last?.move === volleys.length - 1 ? last.captainId : null;
  const tallies = new Map<string | null, { name: string; hits: number; sunk: number }>();
  for (const gunner of match.gunners) {
    const shots = volleys[gunner.move]?.shots ?? [];
    const { hits = 0, sunk = 0 } = tallies.get(gunner.captainId) ?? {};
    tallies.set(gunner.captainId, {
      name: escapedName(t, gunner),
      hits: hits + shots.filter(({ outcome }) => outcome !== 'miss').length,
      sunk: sunk + wrecksAmong(shots).length,
    });
  }
  const best = [...tallies]
    .flatMap(([id, tally]) => (id !== null && tally.hits > 0 ? { id, ...tally } : []))
    .sort((a, b) => b.hits - a.hits || b.sunk - a.sunk)
    .filter(({ id }, place) => place < CREDITED || id === finisherId);
  return lines(
    ...best.map(({ id, name, ...tally }) =>
      dotted(`🎯 ${name}`, t('raid.credit', tally), id === finisherId && t('raid.finisher')),
    ),
    tallies.size > 0 && small(t('raid.tookPart', { count: tallies.size })),
  );
}

export function afterRaid(t: Words, { id, moveCount }: PublicMatch): Row[] {
  return buttonRows(
    button(t, 'raidAgain', [id], { style: Primary }),
    moveCount > 0 && button(t, 'replay', [id]),
  );
}

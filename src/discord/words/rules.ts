import { columnName } from '../../game/cell.js';
import type { Rules } from '../../game/rules.js';
import { RATED_PER_PAIR, RATED_SHOTS } from '../../service/fair-play.js';
import { COMPUTER, type Pace, type UnratedReason } from '../../service/service.js';
import type { Table } from '../../service/table.js';
import { MODE_NAMES } from '../../words/game.js';
import { FLAGS } from './captains.js';
import { small } from './match.js';

export const PACE_NAMES: Readonly<Record<Pace, string>> = {
  blitz: '1 minute a turn',
  live: '5 minutes a turn',
  daily: '24 hours a turn',
};

const TURNS: Readonly<Record<Rules['turn'], string>> = {
  'one-shot': 'One shot a turn.',
  salvo: 'Each turn, one shot for each of your vessels afloat.',
  'until-miss': 'A hit fires again.',
};

const UNRATED: Readonly<Record<UnratedReason, string>> = {
  computer: 'it is against the computer',
  split: 'split sea is never rated',
  custom: 'the rules are custom',
  'pair-limit': `these two have had their ${RATED_PER_PAIR} rated matches in 24 hours`,
  'too-short': `it ended before anyone had fired ${RATED_SHOTS} shots`,
};

export function unrated(reason: UnratedReason): string {
  return `Unrated: ${UNRATED[reason]}.`;
}

function rulesHeadline({ mode, size, fleet, shape }: Rules): string {
  return `**${MODE_NAMES[mode]}** · ${size}×${size} · ${shape === 'square' ? 'squares' : 'vessels'} ${fleet.join(', ')}`;
}

export function touchingRule({ touching }: Rules): string {
  return touching ? 'Vessels may touch.' : 'Vessels may not touch, even at corners.';
}

/** Everything that a captain agrees to by accepting. */
export function termsInFull({ rules, terms, captains }: Table): string[] {
  const half = rules.size / 2;
  const autopilot = terms.pilots[captains[0] === COMPUTER ? 1 : 0];
  const play = [
    rules.waters === 'halves' &&
      `One sea: ${FLAGS[0]} has columns A-${columnName(half - 1)} and ${FLAGS[1]} the rest.`,
    autopilot ? `The battle plays itself out (strategy: ${autopilot}).` : TURNS[rules.turn],
    rules.sinking === 'any-cell' && 'One hit destroys a ship.',
    touchingRule(rules),
    rules.marksWater && !rules.touching && 'The water round a wreck is marked for you.',
    'Sink them all to win.',
  ];
  const stakes = [
    !autopilot && terms.pace && `${PACE_NAMES[terms.pace]}.`,
    terms.unrated ? unrated(terms.unrated) : `Rated, once either captain has fired ${RATED_SHOTS} shots.`,
  ];
  return [rulesHeadline(rules), play.filter(Boolean).join(' '), small(stakes.filter(Boolean).join(' '))];
}

import { columnName } from '../../game/cell.js';
import type { Rules } from '../../game/rules.js';
import { other, SEATS, type Seat } from '../../game/seat.js';
import type { Words } from '../../locales/words.js';
import { RATED_PER_PAIR, RATED_SHOTS } from '../../service/competition/fair-play.js';
import { type PublicMatch, playsItself } from '../../service/handle.js';
import type { UnratedReason } from '../../service/service.js';
import { button, buttonRows, type Choice, Danger, Primary, Success } from '../parts/components.js';
import { customId } from '../parts/custom-id.js';
import { placeByLine } from '../parts/match-lines.js';
import {
  FLAGS,
  flagged,
  linkTo,
  nameOf,
  numberOf,
  strategyKey,
  titleOf,
  tournamentTitle,
} from '../parts/names.js';
import { dotted, lines, relative, sentences, small } from '../parts/text.js';
import type { Draft } from '../transport/post.js';

/** A match's public message until its battle begins. */
export function card(t: Words, match: PublicMatch, deadline: Date | null, pinged: readonly Seat[]): Draft {
  if (match.phase !== 'challenge') return placingCard(t, match, deadline, pinged);
  return {
    content: challengeText(t, match, deadline, pinged),
    // A double tap on Rematch lands on the last row, where Decline would take the challenge back.
    rows: [...buttonRows(...answerButtons(t, match)), ...buttonRows(placeEarlyButton(t, match.id))],
  };
}

/** A challenge as it is sent to the DMs of whoever is challenged. */
export function invitation(t: Words, match: PublicMatch): Draft {
  return {
    content: lines(challengeText(t, match, match.deadline, []), linkTo(match)),
    rows: buttonRows(...answerButtons(t, match)),
  };
}

/** Leads a captain to a card that was not the answer to their press, and offers their next step. */
export function cardReceipt(t: Words, match: PublicMatch): Draft {
  const link = linkTo(match);
  return match.phase === 'challenge'
    ? { content: t('challenge.posted', { link }), rows: buttonRows(placeEarlyButton(t, match.id)) }
    : { content: t('challenge.begun', { link }), rows: buttonRows(...placingButtons(t, match.id)) };
}

/** The card of a match that is played alone. It is never updated, so it does not say who is ready. */
export function privateCard(t: Words, match: PublicMatch): Draft {
  const { series } = match.settings;
  return {
    content: lines(titleOf(t, match), termsOf(t, match), series && seriesLine(t, match, series)),
    rows: buttonRows(...placingButtons(t, match.id)),
  };
}

export function placingButtons(t: Words, matchId: string): Choice[] {
  return [
    button(t, 'panel', [matchId], { style: Primary }),
    button(t, 'quick', [matchId], { style: Success }),
  ];
}

/** Opens the placing panel for a challenger who is still waiting for an answer. */
function placeEarlyButton(t: Words, matchId: string): Choice {
  return button(t, 'panel', [], { id: customId('early', matchId) });
}

function isOpen({ seats }: PublicMatch): boolean {
  return seats[1].kind === 'open';
}

function answerButtons(t: Words, match: PublicMatch): Choice[] {
  return [
    button(t, 'accept', [match.id], { style: Success }),
    button(t, isOpen(match) ? 'withdraw' : 'decline', [], {
      id: customId('decline', match.id),
      style: Danger,
    }),
  ];
}

function challengeText(t: Words, match: PublicMatch, deadline: Date | null, pinged: readonly Seat[]): string {
  const { host } = match;
  const { series } = match.settings;
  const names = { host: flagged(t, match, host), guest: flagged(t, match, other(host), pinged) };
  const headline = isOpen(match)
    ? t('card.open', names)
    : t(series ? 'card.rematch' : 'card.challenge', names);
  return lines(
    dotted(`**${numberOf(match)}**`, headline),
    termsOf(t, match),
    series && seriesLine(t, match, series),
    small(deadline && t(isOpen(match) ? 'card.openUntil' : 'card.expires', { when: relative(deadline) })),
  );
}

function placingCard(t: Words, match: PublicMatch, deadline: Date | null, pinged: readonly Seat[]): Draft {
  const { id, kind, rules, outcome } = match;
  const { series, tournament } = match.settings;
  // A game against the computer and a tournament's pairing had no challenge to state their terms.
  const wasChallenge = kind === 'duel' && !tournament;
  const { grids } = match.spectate();
  const readiness = SEATS.map((seat) =>
    t(grids[seat].ready ? 'card.ready' : 'card.placing', { name: flagged(t, match, seat, pinged) }),
  );
  return {
    content: lines(
      tournament && `🏆 **${tournamentTitle(t, tournament)}**`,
      dotted(`**${numberOf(match)}**`, t('card.place')),
      !wasChallenge && termsOf(t, match),
      series && seriesLine(t, match, series),
      ...readiness,
      // The challenge may not have said that the match is unrated, since that is settled when someone accepts.
      wasChallenge &&
        (outcome.unrated === 'pair-limit' || outcome.unrated === 'thread') &&
        small(unratedLine(t, outcome.unrated, rules)),
      small(deadline && placeByLine(t, match, deadline)),
    ),
    rows: buttonRows(...placingButtons(t, id), button(t, 'more', [id])),
  };
}

export function seriesLine(t: Words, match: PublicMatch, [first, second]: readonly number[]): string {
  return t('result.series', {
    first: nameOf(t, match, 0),
    second: nameOf(t, match, 1),
    score: `${first}–${second}`,
  });
}

export function unratedLine(t: Words, reason: UnratedReason, { weapons }: Rules): string {
  if (reason === 'pair-limit') return t('unrated.pair-limit', { max: RATED_PER_PAIR });
  if (reason !== 'too-short') return t(`unrated.${reason}`);
  return t(weapons ? 'unrated.too-few-moves' : 'unrated.too-short', { shots: RATED_SHOTS });
}

export function fleetLine(t: Words, { size, fleet, shape }: Rules): string {
  return t(shape === 'square' ? 'rules.squares' : 'rules.ships', { size, lengths: fleet.join(', ') });
}

export function touchingRule(t: Words, { touching }: Rules): string {
  return t(touching ? 'rules.touching' : 'rules.apart');
}

/** Everything that a captain agrees to by accepting, as a quotation. */
export function termsOf(t: Words, match: PublicMatch): string {
  const { rules, settings, outcome, pilots, seats } = match;
  const strategy = playsItself(match) ? pilots[seats[0].kind === 'computer' ? 1 : 0] : null;
  const play = sentences(
    rules.waters === 'halves' &&
      t('rules.halves', { first: FLAGS[0], second: FLAGS[1], last: columnName(rules.size / 2 - 1) }),
    strategy ? t('rules.playsItself', { strategy: t(strategyKey(strategy)) }) : t(`rules.${rules.turn}`),
    rules.weapons && t('rules.weapons'),
    rules.sinking === 'any-cell' && t('rules.oneHit'),
    touchingRule(t, rules),
    rules.marksWater && !rules.touching && t('rules.marksWater'),
    t('rules.goal'),
  );
  const stakes = dotted(
    !strategy && settings.pace && t(`pace.${settings.pace}`),
    outcome.unrated
      ? unratedLine(t, outcome.unrated, rules)
      : t(rules.weapons ? 'rules.ratedByMoves' : 'rules.rated', { shots: RATED_SHOTS }),
  );
  const terms = [dotted(`**${t(`mode.${rules.mode}`)}**`, fleetLine(t, rules)), play, `-# ${stakes}`];
  return lines(...terms.map((line) => `> ${line}`));
}

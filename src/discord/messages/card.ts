import { columnName } from '../../game/cell.js';
import type { Rules } from '../../game/rules.js';
import { other, SEATS, type Seat } from '../../game/seat.js';
import type { Words } from '../../locales/words.js';
import { RATED_PER_PAIR, RATED_SHOTS } from '../../service/competition/fair-play.js';
import { type PublicMatch, playsItself } from '../../service/handle.js';
import type { UnratedReason } from '../../service/service.js';
import { button, buttonRows, Danger, Primary, Success } from '../parts/components.js';
import { placeByLine } from '../parts/deadlines.js';
import { escaped, FLAGS, flagged, nameOf, numberOf, strategyKey, tournamentName } from '../parts/names.js';
import { dotted, lines, relative, sentences, small } from '../parts/text.js';
import type { Draft } from '../transport/post.js';

/** A match's public message until its battle begins. */
export function card(t: Words, match: PublicMatch, deadline: Date | null, pinged: readonly Seat[]): Draft {
  const { id, settings, host } = match;
  const { series } = settings;
  const number = `**${numberOf(match)}**`;
  const about = [...termsOf(t, match).map((line) => `> ${line}`), series && seriesLine(t, match, series)];

  if (match.phase === 'challenge') {
    const names = { host: flagged(t, match, host), guest: flagged(t, match, other(host), pinged) };
    const when = deadline && relative(deadline);
    const isOpen = match.seats[1].kind === 'open';
    const headline = isOpen ? t('card.open', names) : t(series ? 'card.rematch' : 'card.challenge', names);
    return {
      content: lines(dotted(number, headline), ...about, small(when && t('card.expires', { when }))),
      rows: buttonRows(
        button(t, 'accept', [id], { style: Success }),
        button(t, 'decline', [id], { style: Danger }),
      ),
    };
  }
  const { grids } = match.spectate();
  const readiness = SEATS.map((seat) =>
    t(grids[seat].ready ? 'card.ready' : 'card.placing', { name: flagged(t, match, seat, pinged) }),
  );
  return {
    content: lines(
      settings.tournament && `🏆 **${escaped(tournamentName(t, settings.tournament))}**`,
      dotted(number, t('card.place')),
      ...about,
      ...readiness,
      small(deadline && placeByLine(t, match, deadline)),
    ),
    rows: buttonRows(
      button(t, 'panel', [id], { style: Primary }),
      button(t, 'quick', [id], { style: Success }),
    ),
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

/** Everything that a captain agrees to by accepting. */
function termsOf(t: Words, match: PublicMatch): string[] {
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
  return [dotted(`**${t(`mode.${rules.mode}`)}**`, fleetLine(t, rules)), play, `-# ${stakes}`];
}

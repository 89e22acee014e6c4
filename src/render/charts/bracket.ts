import { type BySeat, SEATS, type Seat } from '../../game/seat.js';
import type { Words } from '../../locales/words.js';
import { fit } from '../facts.js';
import { ALT_LIMIT, type Picture } from '../picture.js';
import { toPng } from '../raster/png.js';
import { type BracketPairing, bracketScene, championOf, isLive, type Rounds } from '../scenes/bracket.js';

export type { BracketPairing };

/** The first round comes first, and each has half the pairings of the one before. */
export async function drawBracket(rounds: Rounds, t: Words): Promise<Picture> {
  return { png: await toPng(bracketScene(rounds)), alt: bracketAlt(rounds, t) };
}

function bracketAlt(rounds: Rounds, t: Words): string {
  const pairings = rounds.toReversed().flat();
  const champion = championOf(rounds);
  const namesIn = (
    some: readonly BracketPairing[],
    wanted: (pairing: BracketPairing, seat: Seat) => boolean,
  ): string[] =>
    some.flatMap((pairing) =>
      SEATS.flatMap((seat) => (wanted(pairing, seat) && pairing.captains[seat]?.name) || []),
    );
  const waiting = namesIn(pairings, (pairing) => !pairing.settled && !isLive(pairing));
  const out = namesIn(pairings, ({ settled, winner }, seat) => settled && winner !== seat);
  const playing = pairings.filter(isLive).map(({ captains: [first, second], wins }) => {
    return t('chart.pairing', { first: first?.name ?? '', second: second?.name ?? '' }) + scoreOf(wins);
  });
  const facts = [
    t('chart.bracket'),
    champion ? t('chart.champion', { name: champion.name }) : '',
    { items: playing, say: (list: string) => t('chart.playing', { list }) },
    { items: waiting, say: (list: string) => t('chart.waiting', { list }) },
    { items: out, say: (list: string) => t('chart.out', { list }) },
  ];
  return fit(t, [facts], ALT_LIMIT);
}

function scoreOf(wins: BySeat<number>): string {
  return wins.some(Boolean) ? ` (${wins.join('–')})` : '';
}

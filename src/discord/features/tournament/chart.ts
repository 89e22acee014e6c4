import { bySeat } from '../../../game/seat.js';
import { arenaStandings } from '../../../game/tournament/arena.js';
import type { Words } from '../../../locales/words.js';
import { type BracketPairing, drawBracket, drawTable, type TableRow } from '../../../render/index.js';
import type { Tournament } from '../../../service/tournaments/lookup.js';
import { escaped } from '../../parts/names.js';
import { drawing } from '../../parts/pictured.js';
import { dotted, fitting, lines } from '../../parts/text.js';
import type { Draft } from '../../transport/post.js';
import { nameplate } from './naming.js';

const TABLE_ROWS = 10;

/** Adds an arena's table or a knockout's bracket to a message, once there is a pairing to show. */
export function withChart(t: Words, tournament: Tournament, message: Draft): Draft {
  const { content = '' } = message;
  if (tournament.pairings.length === 0) return message;
  if (tournament.settings.format === 'arena') {
    const table = arenaStandings(tournament.pairings, tournament.entrants)
      .slice(0, TABLE_ROWS)
      .map(({ number, place, points }) => ({ place, points, nameplate: nameplate(t, tournament, number) }));
    const plain = (): string =>
      lines(
        content,
        ...fitting(
          table.map((row) => inWords(t, row)),
          content.length,
        ),
      );
    return { ...message, files: drawing('standings.png', drawTable, table, t), plain };
  }
  const rounds: BracketPairing[][] = [];
  for (const { round, sides, wins, winner, settled } of tournament.pairings) {
    const captains = bySeat((side) => (sides[side] === null ? null : nameplate(t, tournament, sides[side])));
    rounds[round] = [...(rounds[round] ?? []), { captains, wins, winner, settled }];
  }
  return { ...message, files: drawing('bracket.png', drawBracket, rounds, t), plain: () => content };
}

function inWords(t: Words, { place, nameplate: { name }, points }: TableRow): string {
  return dotted(`**#${place}** ${escaped(name)}`, t('arena.points', { points }));
}

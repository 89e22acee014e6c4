import { createHash } from 'node:crypto';
import { bySeat } from '../../../game/seat.js';
import { arenaStandings } from '../../../game/tournament/arena.js';
import type { Words } from '../../../locales/words.js';
import { type BracketPairing, drawBracket, drawTable, type TableRow } from '../../../render/index.js';
import type { Tournament } from '../../../service/tournaments/lookup.js';
import { escaped } from '../../parts/names.js';
import { upload } from '../../parts/pictured.js';
import { dotted, fitting, lines } from '../../parts/text.js';
import type { Draft } from '../../transport/post.js';
import { nameplate } from './naming.js';

const TABLE_ROWS = 10;

/** All that a tournament's picture shows, before it is drawn. */
export type Chart =
  { readonly rounds: readonly BracketPairing[][] } | { readonly table: readonly TableRow[] };

/** An arena's table or a knockout's bracket, or null until there is a pairing to show. */
export function chartOf(t: Words, tournament: Tournament): Chart | null {
  if (tournament.pairings.length === 0) return null;
  if (tournament.settings.format === 'arena') {
    const top = arenaStandings(tournament.pairings, tournament.entrants).slice(0, TABLE_ROWS);
    return {
      table: top.map(({ number, place, points }) => ({
        place,
        points,
        nameplate: nameplate(t, tournament, number),
      })),
    };
  }
  const rounds: BracketPairing[][] = [];
  for (const { round, sides, wins, winner, settled } of tournament.pairings) {
    const captains = bySeat((side) => (sides[side] === null ? null : nameplate(t, tournament, sides[side])));
    rounds[round] = [...(rounds[round] ?? []), { captains, wins, winner, settled }];
  }
  return { rounds };
}

/** A message whose picture is not yet drawn, so that it costs little to see whether it has changed. */
export interface Sketch {
  readonly message: Draft;
  readonly chart: Chart | null;
}

export function fingerprint(sketch: Sketch): string {
  return createHash('sha256').update(JSON.stringify(sketch)).digest('base64url');
}

export async function drawn(t: Words, { message, chart }: Sketch): Promise<Draft> {
  if (!chart) return message;
  const file =
    'table' in chart
      ? upload(await drawTable(chart.table, t), 'standings.png')
      : upload(await drawBracket(chart.rounds, t), 'bracket.png');
  const text = message.content ?? '';
  const rows = 'table' in chart ? chart.table.map((row) => inWords(t, row)) : [];
  return { ...message, files: [file], plain: () => lines(text, ...fitting(rows, text.length)) };
}

function inWords(t: Words, { place, nameplate: { name }, points }: TableRow): string {
  return dotted(`**#${place}** ${escaped(name)}`, t('arena.points', { points }));
}

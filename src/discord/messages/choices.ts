import { other } from '../../game/seat.js';
import type { Roster } from '../../service/captains.js';
import { COMPUTER } from '../../service/service.js';
import { isHunt, seatOf, type Table } from '../../service/table.js';
import { customId } from '../custom-id.js';
import type { Post } from '../transport/post.js';
import { computerName } from '../words/captains.js';
import { summary } from '../words/match.js';
import { ASK } from '../words/private.js';
import { buttonRows, Danger, fitting, lines, Primary } from './components.js';

export interface Option {
  readonly table: Table;
  /** The button that completes the action in this match. */
  readonly id: string;
}

/** For where a mention would not show. */
export function plainName({ captains, terms }: Table, seat: 0 | 1, roster: Roster): string {
  const id = captains[seat];
  if (id === COMPUTER) return computerName(terms.pilots[seat]);
  return id === null ? ASK.anyone : (roster(id).name ?? ASK.someone);
}

export function whichMatch(
  question: string,
  options: readonly Option[],
  viewerId: string,
  roster: Roster,
): Post {
  const choices = options.map(({ table, id }, index) => {
    const seat = seatOf(table, viewerId);
    const label = isHunt(table)
      ? ASK.huntOption(index + 1, table.kind)
      : seat === null
        ? ASK.watchOption(index + 1, plainName(table, 0, roster), plainName(table, 1, roster))
        : ASK.option(index + 1, plainName(table, other(seat), roster));
    return { id, label, style: Primary } as const;
  });
  const tables = options.map(({ table }) => table);
  return { content: numbered(question, tables, viewerId), rows: buttonRows(...choices) };
}

/** A refusal that other matches cause links to each of them, and offers a way out. */
export function waysOut(reason: string, tables: readonly Table[], viewerId: string): Post {
  const exits = tables.map(
    ({ id }, index) =>
      ({ id: customId('leave', id), label: ASK.leaveOption(index + 1), style: Danger }) as const,
  );
  return { content: numbered(reason, tables, viewerId), rows: buttonRows(...exits) };
}

function numbered(heading: string, tables: readonly Table[], viewerId: string): string {
  const list = tables.map((table, index) => `${index + 1}. ${summary(table, viewerId)}`);
  return lines(heading, ...fitting(list, heading.length));
}

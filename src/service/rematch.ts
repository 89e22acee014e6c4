import { refuse } from '../game/result.js';
import { type BySeat, bySeat, other } from '../game/seat.js';
import { accept, challenge } from './challenges.js';
import { tablesOfCaptain } from './lookup.js';
import {
  type Caller,
  FORGOTTEN,
  type Outcome,
  type ReportStyle,
  type Service,
  type Venue,
} from './service.js';
import { isHunt, seatOf, type Table } from './table.js';

/** Wins in a run of rematches, this match's included once it is decided. */
export function seriesAfter(table: Table): BySeat<number> {
  const winner = table.spectate().ending?.winner;
  return bySeat((seat) => (table.terms.series?.[seat] ?? 0) + (seat === winner ? 1 : 0));
}

/** Offers the same match with the seats swapped. If the other captain has offered it already, accepts. */
export async function rematch(
  service: Service,
  caller: Caller,
  table: Table,
  venue: Venue,
  reports: ReportStyle,
): Promise<Outcome> {
  const seat = seatOf(table, caller.id);
  if (seat === null) return refuse({ code: 'not-a-captain' });
  const opponentId = table.captains[other(seat)];
  if (table.phase !== 'over' || isHunt(table) || opponentId === null || opponentId === FORGOTTEN) {
    return refuse({ code: 'no-rematch' });
  }

  const live = await tablesOfCaptain(service, caller.id);
  const offered = live.find(
    ({ phase, guildId, captains, terms }) =>
      phase === 'challenge' &&
      terms.series !== null &&
      guildId === table.guildId &&
      captains[terms.host] === opponentId,
  );
  if (offered) return accept(service, caller, offered);

  const swapped = <T>(pair: BySeat<T>): BySeat<T> => bySeat((each) => pair[other(each)]);
  const { pace, pilots } = table.terms;
  const terms = {
    host: other(seat),
    pace,
    reports,
    pilots: swapped(pilots),
    series: swapped(seriesAfter(table)),
  };
  return challenge(service, caller, { venue, rules: table.rules, opponentId, terms });
}

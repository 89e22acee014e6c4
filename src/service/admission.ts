import { type Refused, refuse } from '../game/result.js';
import { saveCaptain } from '../store/captains.js';
import type { Tables } from '../store/database/index.js';
import { liveMatchesOf } from '../store/matches.js';
import { COMPUTER, type MatchRecord } from '../store/record.js';
import type { Caller, ServiceRefusal } from './service.js';
import { isHunt, isInvited, seatOf, type Table, tableOf } from './table.js';

const MAX_MATCHES = 10;
const MAX_CHALLENGES = 3;

type Verdict = Refused<ServiceRefusal> | null;

/** Whether the caller may issue one more challenge. `rematchIn` is the server, if it is a rematch. */
export async function admitChallenge(
  tables: Tables,
  caller: Caller,
  opponentId: string | null,
  rematchIn: string | null,
): Promise<Verdict> {
  const live = await lockedMatchesOf(tables, caller);
  const shared = live.filter((record) => opponentId !== null && seatOf(record, opponentId) !== null);
  const isPending = ({ match }: MatchRecord): boolean => match.phase === 'challenge';

  const rematches = shared.filter(({ terms, guildId }) => terms.series !== null && guildId === rematchIn);
  if (rematches.length > 0) return refuse({ code: 'rematch-running', tables: tablesOf(rematches) });
  if (shared.some(isPending))
    return refuse({ code: 'pair-pending', tables: tablesOf(shared.filter(isPending)) });
  const issued = live.filter((record) => isPending(record) && !isInvited(record, caller.id));
  if (opponentId !== COMPUTER && issued.length >= MAX_CHALLENGES) {
    return refuse({ code: 'too-many-challenges', max: MAX_CHALLENGES, tables: tablesOf(issued) });
  }
  return atCapacity(live, caller.id);
}

export async function admitAcceptance(tables: Tables, caller: Caller): Promise<Verdict> {
  return atCapacity(await lockedMatchesOf(tables, caller), caller.id);
}

/** Noting the captain's name locks their row, so that two requests of theirs cannot pass a limit together. */
async function lockedMatchesOf(tables: Tables, caller: Caller): Promise<MatchRecord[]> {
  await saveCaptain(tables, caller);
  return liveMatchesOf(tables, caller.id);
}

/** Being challenged takes up no room, so nobody can be locked out by other people. */
function atCapacity(live: readonly MatchRecord[], captainId: string): Verdict {
  const own = live.filter((record) => !isHunt(record) && !isInvited(record, captainId));
  return own.length < MAX_MATCHES
    ? null
    : refuse({ code: 'too-many-matches', max: MAX_MATCHES, tables: tablesOf(own) });
}

function tablesOf(records: readonly MatchRecord[]): Table[] {
  return records.map((record) => tableOf(record));
}

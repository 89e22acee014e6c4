import { other } from '../../game/seat.js';
import type { Words } from '../../locales/words.js';
import type { MatchHandle, NamedListing } from '../../service/handle.js';
import { matchesAwaiting, waitsFor } from '../../service/matches/meant.js';
import { seatOf } from '../../service/seats.js';
import { MINUTE } from '../../service/time.js';
import { choiceRows, Success } from '../parts/components.js';
import { customId } from '../parts/custom-id.js';
import { numberOf, plainName } from '../parts/names.js';
import { clip } from '../parts/text.js';
import type { Row } from '../transport/post.js';
import { tell } from './answers.js';
import type { Context } from './context.js';

// Leads a captain to the matches that wait for their move.

/** As many as one menu holds. */
const MAX_LISTED = 25;
const MAX_NAME = 16;
/** For this long, the same list is not sent again, so that two people who play on together are left in peace. */
const QUIET = 10 * MINUTE;

/** A button for each match, which opens the captain's board in it. They take two rows at most. */
export function awaitingRows(t: Words, matches: readonly NamedListing[], captainId: string): Row[] {
  const choices = matches.slice(0, MAX_LISTED).map((match) => {
    const opponent = plainName(t, match, other(seatOf(match, captainId) ?? 0));
    const label = `${numberOf(match)} ${clip(opponent, MAX_NAME)}`;
    return { id: customId('fleet', match.id), label, style: Success } as const;
  });
  return choiceRows('awaiting', choices, () => t('match.which'));
}

/** Once a move or a result leaves the caller nothing to do in `match`, lists their duels that do wait for them. */
export async function leadOn(context: Context, match: MatchHandle): Promise<void> {
  const { service, caller, place, sentLists, t } = context;
  const isOver = match.phase === 'over';
  // On a short clock, the captain is needed again too soon to go elsewhere.
  const isUnhurried = match.settings.pace === 'daily' || match.settings.pace === 'relaxed';
  const mayLeave = isOver || (isUnhurried && match.phase !== 'challenge' && !waitsFor(match, caller.id));
  if (!mayLeave || seatOf(match, caller.id) === null) return;

  const others = (await matchesAwaiting(service, caller.id, place)).filter(
    ({ id, kind }) => kind === 'duel' && id !== match.id,
  );
  const key = [match.id, ...others.map(({ id, phase, moveCount }) => `${id} ${phase} ${moveCount}`)].join();
  const [last, at] = [sentLists.get(caller.id), service.now().getTime()];
  if (others.length === 0 || (!isOver && last?.key === key && at - last.at < QUIET)) return;
  sentLists.set(caller.id, { key, at });
  await tell(context, t('play.awaiting', { count: others.length }), awaitingRows(t, others, caller.id));
}

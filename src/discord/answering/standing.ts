import { huntRank, SOLO_BOARD } from '../../service/competition/leaderboard.js';
import type { PublicMatch } from '../../service/handle.js';
import { dayOf } from '../../service/time.js';
import type { Standing } from '../messages/hunt.js';
import type { Context } from './context.js';

/** The caller's entry on the leaderboard that a finished hunt counts toward. */
export async function huntStandingOf(
  { service, caller }: Context,
  { phase, venue, kind, createdAt }: PublicMatch,
): Promise<Standing> {
  if (phase !== 'over' || venue.kind !== 'server') return null;
  return huntRank(service, venue.guildId, kind === 'daily' ? dayOf(createdAt) : SOLO_BOARD, caller.id);
}

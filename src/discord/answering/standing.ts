import { huntRank, SOLO_BOARD } from '../../service/competition/leaderboard.js';
import { isHunt, type PublicMatch } from '../../service/handle.js';
import type { Service } from '../../service/service.js';
import { dayOf } from '../../service/time.js';
import type { Standing } from '../messages/hunt.js';

/** A hunter's entry on the leaderboard that their finished hunt counts toward. */
export async function huntStandingOf(
  service: Service,
  hunt: PublicMatch,
  hunterId: string,
): Promise<Standing> {
  const { phase, venue, kind, createdAt } = hunt;
  if (!isHunt(hunt) || phase !== 'over' || venue.kind !== 'server') return null;
  return huntRank(service, venue.guildId, kind === 'daily' ? dayOf(createdAt) : SOLO_BOARD, hunterId);
}

import { ok, refuse } from '../../game/result.js';
import { saveCaptain } from '../../store/captains.js';
import { lockGuild } from '../../store/locks.js';
import type { ServerVenue } from '../../store/record.js';
import type { TournamentRecord, TournamentSettings } from '../../store/tournament-row.js';
import { insertTournament } from '../../store/tournaments.js';
import { scheduleTournamentChore } from '../competition/progress.js';
import { transact, undoUnlessOk } from '../database.js';
import { admitGame, type Denial } from '../matches/admission.js';
import type { Official } from '../matches/stopping.js';
import { newId, type Service } from '../service.js';
import { after, DAY } from '../time.js';
import { CHORE_RETRY } from '../upkeep.js';
import { type Attempt, liveTournaments, named, type Tournament } from './lookup.js';
import { skipLateReminder } from './reminding.js';

const MAX_BY_MEMBERS = 3;
/** Discord suggests at most this many, and a moderator must be able to pick any of them. */
const MAX_IN_A_SERVER = 25;
/**
 * How long sign-up lasts at most, so that a tournament that nobody starts does not count against its server
 * for ever.
 */
const SIGN_UP = DAY;

export const ARENA_MINUTES = { min: 10, max: 180 };

export type WantedSettings = Omit<TournamentSettings, 'isTimed' | 'byModerator'>;

/** Opens sign-up. The tournament starts at `startsAt` or, if that is null, when the organiser presses Start. */
export async function createTournament(
  service: Service,
  official: Official,
  { guildId, channelId }: ServerVenue,
  settings: WantedSettings,
  startsAt: Date | null,
): Attempt<Tournament> {
  const now = service.now();
  const created = await transact(service, (db) =>
    undoUnlessOk(db, async (): Attempt<TournamentRecord> => {
      await lockGuild(db, guildId);
      const refused =
        whyNoRoom(await liveTournaments(db, guildId, now), official) ?? (await admitGame(db, official, now));
      if (refused) return refused;
      await saveCaptain(db, official);
      const record = await insertTournament(db, {
        ...{ id: newId(), guildId, channelId, organiserId: official.id, changedAt: now },
        settings: { ...settings, isTimed: startsAt !== null, byModerator: official.isManager },
        closesAt: startsAt ?? after(now, SIGN_UP),
      });
      await skipLateReminder(db, record, now);
      // The command's answer normally posts the card. The chore runs a little later, in case that failed.
      await scheduleTournamentChore(db, record, after(now, CHORE_RETRY));
      return ok(record);
    }),
  );
  return created.ok ? ok(await named(service, created.value)) : created;
}

function whyNoRoom(live: readonly TournamentRecord[], { id, isManager }: Official): Denial {
  if (live.length >= MAX_IN_A_SERVER) return refuse({ code: 'too-many-tournaments', max: MAX_IN_A_SERVER });
  if (isManager) return null;
  if (live.some(({ organiserId }) => organiserId === id)) return refuse({ code: 'already-organising' });
  return live.filter(({ settings }) => !settings.byModerator).length >= MAX_BY_MEMBERS
    ? refuse({ code: 'too-many-tournaments', max: MAX_BY_MEMBERS })
    : null;
}

import { type Captain, captainsById, type Preferences, STRANGER } from '../store/captains.js';
import type { Service } from './service.js';

export type { Captain, Preferences };

/** Looks a captain up by id. */
export type Roster = (id: string | null) => Captain;

/** Falls back on the defaults: a name or a preference is not worth holding up a move's report for. */
export async function rosterOf({ database, log }: Service, ids: readonly (string | null)[]): Promise<Roster> {
  const known = await database
    .run((tables) =>
      captainsById(
        tables,
        ids.filter((id) => id !== null),
      ),
    )
    .catch((err: unknown) => log.warn({ err }, 'could not read preferences'));
  return (id) => (id === null ? undefined : known?.get(id)) ?? STRANGER;
}

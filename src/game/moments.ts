import { hitsAShip, type Volley, wrecksAmong } from './match.js';
import type { Rules } from './rules.js';
import { other } from './seat.js';

export type Moment =
  | { readonly type: 'first-hit' | 'comeback' | 'last-vessel' }
  | { readonly type: 'sinking'; readonly afloat: number };

/** Drawing level from this many vessels behind is a comeback. */
const COMEBACK_DEFICIT = 2;

/** What, if anything, made each volley worth a remark. Volleys are public, so their moments are too. */
export function momentsOf({ fleet }: Rules, volleys: readonly Volley[]): (Moment | null)[] {
  const sunk: [number, number] = [0, 0];
  const trailed: [boolean, boolean] = [false, false];
  let bloodless = true;

  return volleys.map(({ seat, shots }): Moment | null => {
    if (!hitsAShip({ shots })) return null;
    const first = bloodless;
    bloodless = false;
    const wrecks = wrecksAmong(shots).length;
    sunk[seat] += wrecks;
    const lead = sunk[seat] - sunk[other(seat)];
    if (lead >= COMEBACK_DEFICIT) trailed[other(seat)] = true;
    const afloat = fleet.length - sunk[seat];

    if (wrecks > 0 && trailed[seat] && lead >= 0) {
      trailed[seat] = false;
      return { type: 'comeback' };
    }
    if (afloat === 0) return null;
    if (wrecks > 0 && afloat === 1) return { type: 'last-vessel' };
    if (first) return { type: 'first-hit' };
    return wrecks > 0 ? { type: 'sinking', afloat } : null;
  });
}

// What each part of a move counts for where the rules have weapons. Only the ratios matter. They were
// fitted together, to give the fewest misses over simulated hunts of the standard Arsenal fleet.

export const WEIGHTS = {
  /** Missing with a plain shot, once every vessel has been found. */
  miss: 70,
  /** A miss costs this much less while a vessel is hidden, because the charge that it earns has a use. */
  missWhileHunting: 25,
  /** A miss with a weapon costs this much less again. */
  missWithWeapon: 24,
  /** Spending a charge. */
  charge: 11,
  /** A charge costs this much more while a vessel is hidden. */
  chargeWhileHunting: 19,
  /** It also costs this much more for each unit of the search that is left. */
  chargeBySearch: 3.5,
  /** Finding a vessel. The hidden vessels share this, and the short ones take the most. */
  find: 146,
  /** Finding a vessel, for each unit of the search that it would have needed. */
  findBySearch: 151,
  /** Trying a site that few others cross, which would otherwise need a move to itself. */
  loneSite: 124,
  /** Each hit on a hidden vessel, since a second one shows which way it lies. */
  freshHit: 28,
  /** Hitting a wounded vessel again. */
  woundedHit: 24,
  /** Settling whether a wounded vessel lies in a cell. */
  doubt: 10,
  /** Trying any cell. */
  cell: 1,
};

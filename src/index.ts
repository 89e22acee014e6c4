// The package's public surface. Whatever is named here must keep working: see docs/library.md.

export { type Cell, cellName } from './game/cell.js';
export { makeRules, type RulesOptions } from './game/custom-rules.js';
export { type Action, apply, type Step } from './game/engine.js';
export type { Order } from './game/firing.js';
export { type Match, type MatchEvent, newMatch, type Shot, type Volley } from './game/match.js';
export { type Random, secureRandom, seededRandom } from './game/random.js';
export type { Refusal } from './game/refusal.js';
export type { Result } from './game/result.js';
export { type Mode, PRESETS, type Rules } from './game/rules.js';
export { other, type Seat } from './game/seat.js';
export type { Berth, Vessel } from './game/vessel.js';
export { type Grid, legalAims, reachOf, untried, type View, view, volleySize } from './game/view.js';
export { WEAPONS, type Weapon } from './game/weapons.js';
export { nextActions, STRATEGIES, type Strategy, strategyNamed } from './strategy/index.js';
export { HarborClash, type HarborClashOptions } from './terminal/harbor-clash.js';
export { SplitSea, type SplitSeaOptions } from './terminal/split-sea.js';
export { explain } from './words/game.js';

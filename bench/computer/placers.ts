import { type Area, cellsOf, meet } from '../../src/game/cell.js';
import type { Random } from '../../src/game/random.js';
import { randomBerths } from '../../src/game/random-fleet.js';
import { PRESETS, type Rules } from '../../src/game/rules.js';
import { type Berth, hullOf } from '../../src/game/vessel.js';
import { best } from '../../src/strategy/choose.js';

// Synthetic captains, each with one habit of placing a fleet.

export type Placer = (rules: Rules, random: Random) => Berth[];
type Test = (hull: Area, size: number) => boolean;

export const uniform: Placer = (rules, random) => randomBerths(rules, 0, [], random) ?? [];

/** How many cells lie between a hull and the nearest side, and between it and the nearer of top and bottom. */
function margins({ x, y, width, height }: Area, size: number): [number, number] {
  return [Math.min(x, size - x - width), Math.min(y, size - y - height)];
}

/** Whether a hull lies lengthwise along the ring that is `depth` cells in from the edge. */
function along(depth: number): Test {
  return (hull, size) =>
    cellsOf(hull).every((cell) => Math.min(...margins({ ...cell, width: 1, height: 1 }, size)) === depth);
}

/** Fleets in which each vessel passes the test for its slot, every such layout as likely as another. */
function where(testFor: (slot: number, rules: Rules) => Test): Placer {
  return (rules, random) => {
    const draw = (length: number, slot: number): Berth => {
      for (;;) {
        const [berth] = uniform({ ...rules, fleet: [length] }, random);
        if (berth && testFor(slot, rules)(hullOf(rules, berth), rules.size)) return berth;
      }
    };
    for (;;) {
      const berths = rules.fleet.map(draw);
      if (pairsOf(rules, berths).every(([a, b]) => !meet(a, b))) return berths;
    }
  };
}

function pairsOf(rules: Rules, berths: readonly Berth[]): [Area, Area][] {
  const hulls = berths.map((berth) => hullOf(rules, berth));
  return hulls.flatMap((a, index) => hulls.slice(0, index).map((b): [Area, Area] => [a, b]));
}

/** Of 20 uniform fleets, the one whose pairs of vessels score the most. */
function most(score: (a: Area, b: Area) => number): Placer {
  return (rules, random) =>
    best(
      Array.from({ length: 20 }, () => uniform(rules, random)),
      (berths) => pairsOf(rules, berths).reduce((sum, [a, b]) => sum + score(a, b), 0),
      random,
    );
}

const touching: Placer = (rules, random) => {
  const berths = uniform(rules, random);
  const hulls = berths.map((berth) => hullOf(rules, berth));
  return hulls.every((a) => hulls.some((b) => a !== b && meet(a, b, 1))) ? berths : touching(rules, random);
};

function distance(a: Area, b: Area): number {
  return Math.hypot(a.x + a.width / 2 - b.x - b.width / 2, a.y + a.height / 2 - b.y - b.height / 2);
}

/** The habits that the admiral is tuned against. */
export const HABITS = {
  edges: where(() => (hull, size) => Math.min(...margins(hull, size)) === 0),
  alongEdges: where(() => along(0)),
  mostlyEdges: where((slot) => (slot === 0 ? () => true : along(0))),
  corners: where(() => (hull, size) => Math.max(...margins(hull, size)) <= 1),
  centre: where(() => (hull, size) => Math.min(...margins(hull, size)) >= 2),
  touching,
  apart: (rules, random) => uniform({ ...rules, touching: false }, random),
} satisfies Record<string, Placer>;

/** Habits that are kept out of the tuning, to show whether it carries over. */
export const UNTUNED_HABITS = {
  // A grid has only four corners, so any further vessel lies anywhere.
  inCorners: where(
    (slot, { fleet }) =>
      (hull, size) =>
        slot < fleet.length - 4 || Math.max(...margins(hull, size)) === 0,
  ),
  shortestOnEdge: where((slot, { fleet }) => (slot === fleet.length - 1 ? along(0) : () => true)),
  oneCellIn: where(() => along(1)),
  oneSide: where(
    () =>
      ({ x, width }, size) =>
        x + width <= size / 2,
  ),
  huddled: most((a, b) => -distance(a, b)),
  spreadOut: most(distance),
} satisfies Record<string, Placer>;

export const uniformFleet = (random: Random): Berth[] => uniform(PRESETS.classic, random);
export const edgeFleet = (random: Random): Berth[] => HABITS.edges(PRESETS.classic, random);
export const apartFleet = (random: Random): Berth[] => HABITS.apart(PRESETS.classic, random);

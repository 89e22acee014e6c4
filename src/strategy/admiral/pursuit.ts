import { type Cell, covers, meet } from '../../game/cell.js';
import { addScaled, at, type Field, fieldOf, spread, sumOver } from './field.js';
import { urgency } from './search.js';
import { type Site, type Survey, weightOf } from './survey.js';

/** What the hits that no wreck explains say about each cell. */
export interface Pursuit {
  /** The chance that a wounded vessel lies there. */
  readonly chances: Field;
  /** What a shot there is worth, counting what it would add to the hunt for the others. */
  readonly worth: Field;
}

/** How many sites one move may examine. Unlike a time limit, this gives the same move on every machine. */
const BUDGET = 40_000;
/** Adding up the sites over a hull's cells counts some of them twice. Multiplying by this roughly corrects it. */
const DISTINCT = 0.75;
/** How much the chance of finding another vessel counts, for each unit of its urgency. */
const SCOUTING = 2;
/** In a rough estimate, how much likelier a site is for each further hit that it explains. */
const COINCIDENCE = 20;

export function pursue(survey: Survey): Pursuit {
  const { size, squadrons, contact } = survey;
  const { chances, unhurt } = explain(survey);
  const scouting = fieldOf(size);
  for (const [index, { length, room, density }] of squadrons.entries()) {
    // The cells in question are beside a wounded vessel, so another lies there only if vessels touch.
    const vessels = Math.min(contact, 1) * (unhurt[index] ?? 0);
    if (room > 0) addScaled(scouting, density, (vessels * (1 + SCOUTING * urgency(length))) / room);
  }
  const worth = chances.map((chance, index) => chance && chance + (1 - chance) * (scouting[index] ?? 0));
  return { chances, worth };
}

interface Explained {
  readonly chances: Field;
  /** For each site, the chance that a wounded vessel lies there. */
  readonly suspects: ReadonlyMap<Site, number>;
  /** How many of each squadron are expected to have no hit. */
  readonly unhurt: readonly number[];
}

export function explain(survey: Survey): Explained {
  return explainTogether(survey) ?? explainSingly(survey);
}

/** Weighs every way that the vessels afloat could share the hits, or gives null if there are too many. */
function explainTogether({ size, hits, squadrons, contact }: Survey): Explained | null {
  const tallies = squadrons.map((squadron) => ({ squadron, left: squadron.count, unhurt: 0 }));
  const chances = fieldOf(size);
  const suspects = new Map<Site, number>();
  let total = 0;
  let budget = BUDGET;

  const weightBeside = (site: Site, chosen: readonly Site[]): number => {
    let { weight } = site;
    for (const each of chosen) if (meet(site, each, 1)) weight *= meet(site, each) ? 0 : contact;
    budget -= 1 + chosen.length;
    return weight;
  };

  const record = (chosen: readonly Site[], likelihood: number): void => {
    budget -= tallies.length * chosen.length;
    // The likelier explanations are those that leave the other vessels more room.
    let weight = likelihood;
    for (const { squadron, left } of tallies) {
      if (left === 0) continue;
      const { room, density } = squadron;
      let taken = 0;
      for (const site of chosen) taken += DISTINCT * sumOver(density, size, site);
      weight *= room > 0 ? (room * Math.exp(-taken / room)) ** left : 0;
    }
    total += weight;
    for (const site of chosen) {
      spread(chances, size, site, weight);
      suspects.set(site, (suspects.get(site) ?? 0) + weight);
    }
    for (const tally of tallies) tally.unhurt += weight * tally.left;
  };

  const extend = (chosen: readonly Site[], unexplained: readonly Cell[], likelihood: number): void => {
    const [hit] = unexplained;
    if (!hit) {
      record(chosen, likelihood);
      return;
    }
    for (const tally of tallies) {
      if (tally.left === 0) continue;
      for (const site of tally.squadron.wounded) {
        if (budget-- < 0) return;
        const weight = covers(site, hit) ? weightBeside(site, chosen) * tally.left : 0;
        if (weight === 0) continue;
        budget -= unexplained.length;
        const rest = unexplained.filter((each) => !covers(site, each));
        tally.left--;
        extend([...chosen, site], rest, likelihood * weight);
        tally.left++;
      }
    }
  };

  extend([], hits, 1);
  if (budget < 0 || total === 0 || !Number.isFinite(total)) return null;
  const shares = fieldOf(size);
  addScaled(shares, chances, 1 / total);
  for (const [site, weight] of suspects) suspects.set(site, weight / total);
  return { chances: shares, suspects, unhurt: tallies.map(({ unhurt }) => unhurt / total) };
}

/** A rougher answer at a fixed cost: each hit is explained as if the others needed no vessel. */
function explainSingly({ size, hits, squadrons }: Survey): Explained {
  const guesses = squadrons.flatMap(({ count, room, wounded }) => {
    const share = count / (room + weightOf(wounded));
    return wounded.map((site) => {
      const taken = hits.filter((hit) => covers(site, hit));
      return { site, taken, weight: share * site.weight * COINCIDENCE ** taken.length };
    });
  });
  const totals = fieldOf(size);
  for (const { site, weight } of guesses) spread(totals, size, site, weight);
  const chances = fieldOf(size);
  const suspects = new Map<Site, number>();
  for (const { site, taken, weight } of guesses) {
    const chance = weight / Math.max(...taken.map((hit) => at(totals, size, hit)));
    spread(chances, size, site, chance);
    suspects.set(site, chance);
  }
  return { chances: chances.map((each) => Math.min(each, 1)), suspects, unhurt: squadrons.map(() => 0) };
}

import type { Answer } from '../../sandbox/stand-in.js';
import { cellName, cellsOf } from '../../src/game/cell.js';
import { gridOf } from '../../src/game/rules.js';
import { hullOf } from '../../src/game/vessel.js';
import { liveMatchesOf } from '../../src/store/matches.js';
import { openHarbor } from './harbor.js';

/** A harbor whose tests can look at a hidden fleet, as no player can. */
export async function hunting(opening = openHarbor()) {
  const harbor = await opening;
  const huntOf = async (who) => (await harbor.database.run((db) => liveMatchesOf(db, who.id))).records[0];
  /** Wastes `misses` shots, and then sinks the fleet. */
  const finish = async (who, misses = 0) => {
    const { rules, fleets, volleys } = (await huntOf(who)).match;
    const tried = volleys.flatMap(({ shots }) => shots.map(({ cell }) => cellName(cell)));
    const untried = (cells) => cells.map(cellName).filter((cell) => !tried.includes(cell));
    const hits = untried(fleets[1].flatMap((vessel) => cellsOf(hullOf(rules, vessel))));
    const water = untried(cellsOf(gridOf(rules))).filter((cell) => !hits.includes(cell));
    let answer: Answer;
    for (const cell of [...water.slice(0, misses), ...hits])
      answer = await who.command(harbor.channel, 'fire', { cell });
    return { ...answer, hits };
  };
  return { ...harbor, huntOf, finish };
}

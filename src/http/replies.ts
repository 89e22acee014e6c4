import type { z } from 'zod';
import { cellsOf } from '../game/cell.js';
import type { Rules } from '../game/rules.js';
import { hullOf, type Vessel } from '../game/vessel.js';
import type { MatchHandle } from '../service/handle.js';
import type { Fired, WebResult } from '../service/matches/web-games.js';
import { vesselName } from '../words/game.js';
import type { gameSchema, newGameSchema, shipSchema, shotSchema, summariesSchema } from './schemas.js';

// Every reply is made from a spectator's view, which holds no fleet until the game is over.

type Game = z.infer<typeof gameSchema>;

export function newGameReply({ id, rules }: MatchHandle): z.infer<typeof newGameSchema> {
  return { gameId: id, boardSize: rules.size, shipCount: rules.fleet.length, noAdjacency: !rules.touching };
}

export function gameReply(game: MatchHandle): Game {
  const { rules } = game;
  const { shots, wrecks, vessels } = game.spectate().grids[1];
  const progress = progressOf(game);
  return {
    ...newGameReply(game),
    fleet: [...rules.fleet],
    ...progress,
    shots: shots.map(({ cell, outcome }) => ({ ...cell, outcome })),
    sunkShips: wrecks.map((wreck) => shipOf(rules, wreck)),
    ships: progress.isWon ? vessels.map((vessel) => shipOf(rules, vessel)) : null,
  };
}

export function shotReply({ game, shot, repeated }: Fired): z.infer<typeof shotSchema> {
  const sunkShip = shot.outcome === 'sunk' ? shipOf(game.rules, shot.wreck) : null;
  return { outcome: shot.outcome, sunkShip, ...progressOf(game), alreadyShot: repeated };
}

export function summariesReply(summaries: readonly WebResult[]): z.infer<typeof summariesSchema> {
  return summaries.map(({ matchId, shots, finishedAt, seeded, custom }) => ({
    gameId: matchId,
    shotsFired: shots,
    finishedAt: finishedAt.toISOString(),
    seeded,
    custom,
  }));
}

function progressOf(game: MatchHandle): Pick<Game, 'shotsFired' | 'shipsRemaining' | 'isWon'> {
  const { shots, afloat } = game.spectate().grids[1];
  return { shotsFired: shots.length, shipsRemaining: afloat, isWon: afloat === 0 };
}

function shipOf(rules: Rules, vessel: Vessel): z.infer<typeof shipSchema> {
  return {
    name: vesselName(rules, vessel.slot),
    length: vessel.length,
    cells: cellsOf(hullOf(rules, vessel)),
  };
}

import type { FastifyInstance } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { z } from 'zod';
import { cellsOf } from '../game/cell.js';
import { parseFleet } from '../game/notation.js';
import type { Rules } from '../game/rules.js';
import { hullOf, type Vessel } from '../game/vessel.js';
import type { MatchHandle } from '../service/handle.js';
import type { Fired, WebGames, WebResult } from '../service/matches/web-games.js';
import { vesselName } from '../words/game.js';
import { granted, problemResponses } from './problems.js';
import * as schemas from './schemas.js';

export function addRoutes(server: FastifyInstance, games: WebGames): void {
  const api = server.withTypeProvider<ZodTypeProvider>();

  api.route({
    method: 'POST',
    url: '/games',
    schema: {
      operationId: 'createGame',
      summary: 'Start a game against a hidden fleet',
      body: schemas.optionsSchema,
      response: {
        201: schemas.newGameSchema,
        ...problemResponses('invalid_game_options', 'invalid_request', 'request_too_large'),
      },
    },
    async handler({ body }, reply) {
      const opened = await games.open({
        size: body?.boardSize ?? undefined,
        fleet: body?.fleet ?? undefined,
        touching: !body?.noAdjacency,
        seed: body?.seed ?? undefined,
      });
      const game = granted(opened);
      return reply.code(201).header('location', `/games/${game.id}`).send(newGameReply(game));
    },
  });

  api.route({
    method: 'GET',
    url: '/games/:id',
    schema: {
      operationId: 'getGame',
      summary: 'See the shots fired and the ships sunk',
      params: schemas.idSchema,
      response: { 200: schemas.gameSchema, ...problemResponses('game_not_found') },
    },
    handler: async ({ params }) => gameReply(granted(await games.find(params.id))),
  });

  api.route({
    method: 'POST',
    url: '/games/:id/shots',
    schema: {
      operationId: 'fire',
      summary: 'Fire at one cell',
      params: schemas.idSchema,
      body: schemas.aimSchema,
      response: {
        200: schemas.shotSchema,
        ...problemResponses(
          'out_of_bounds',
          'game_already_won',
          'invalid_request',
          'game_not_found',
          'request_too_large',
        ),
      },
    },
    handler: async ({ params, body }) => shotReply(granted(await games.fire(params.id, body))),
  });

  api.route({
    method: 'GET',
    url: '/summaries',
    schema: {
      operationId: 'listSummaries',
      summary: 'List the best won games',
      querystring: schemas.listingSchema,
      response: { 200: schemas.summariesSchema, ...problemResponses('invalid_request') },
    },
    handler: async ({ query }) => summariesReply(await games.summaries(query.take, query.standardFirst)),
  });

  // For the page alone, so that it reads a typed fleet as Discord and the terminal do.
  api.route({
    method: 'GET',
    url: '/page/fleet',
    schema: { hide: true, querystring: schemas.typedSchema },
    handler: async ({ query }) => granted(parseFleet(query.text)),
  });
}

// Every reply is made from a spectator's view, which holds no fleet until the game is over.

type Game = z.infer<typeof schemas.gameSchema>;

function newGameReply({ id, rules }: MatchHandle): z.infer<typeof schemas.newGameSchema> {
  return { gameId: id, boardSize: rules.size, shipCount: rules.fleet.length, noAdjacency: !rules.touching };
}

function gameReply(game: MatchHandle): Game {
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

function shotReply({ game, shot, repeated }: Fired): z.infer<typeof schemas.shotSchema> {
  const sunkShip = shot.outcome === 'sunk' ? shipOf(game.rules, shot.wreck) : null;
  return { outcome: shot.outcome, sunkShip, ...progressOf(game), alreadyShot: repeated };
}

function summariesReply(summaries: readonly WebResult[]): z.infer<typeof schemas.summariesSchema> {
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

function shipOf(rules: Rules, vessel: Vessel): z.infer<typeof schemas.shipSchema> {
  return {
    name: vesselName(rules, vessel.slot),
    length: vessel.length,
    cells: cellsOf(hullOf(rules, vessel)),
  };
}

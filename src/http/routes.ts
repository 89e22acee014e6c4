import type { FastifyInstance } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { parseFleet } from '../game/notation.js';
import type { WebGames } from '../service/matches/web-games.js';
import { granted, problemResponses } from './problems.js';
import { gameReply, newGameReply, shotReply, summariesReply } from './replies.js';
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

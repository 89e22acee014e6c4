import { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import rateLimit from '@fastify/rate-limit';
import staticFiles from '@fastify/static';
import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { type FastifyInstance, type FastifyReply, type FastifyRequest, fastify } from 'fastify';
import { jsonSchemaTransform, serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { version } from '../host/package.js';
import { Downtime } from '../runtime/downtime.js';
import { Scheduler } from '../runtime/scheduler.js';
import { Tasks } from '../runtime/tasks.js';
import type { Uptime } from '../service/matches/rulings.js';
import { WebGames } from '../service/matches/web-games.js';
import type { Service, ServiceParts } from '../service/service.js';
import { tidyWebGames } from '../service/upkeep.js';
import { DETAILS } from '../words/http.js';
import { BODY_LIMIT, HttpProblem, problemOf } from './problems.js';
import { addRoutes } from './routes.js';

const REQUESTS_A_MINUTE = 60_000;
const REQUEST_TIMEOUT_MS = 30_000;
/** Without this, a browser that goes Back shows the answer that it stored, however many shots ago that was. */
const NO_STORE = { 'cache-control': 'no-store' };
const FONT = '@fontsource/barlow-semi-condensed/files/barlow-semi-condensed-latin-700-normal.woff2';

/** The API, its documentation and the page, ready to listen. */
export async function buildServer(
  parts: ServiceParts,
  requestsAMinute = REQUESTS_A_MINUTE,
): Promise<FastifyInstance> {
  const games = new WebGames(parts);
  const { service } = games;
  const answerError = (err: unknown, _request: FastifyRequest, reply: FastifyReply): void => {
    const problem = problemOf(err);
    if (problem.title === 'internal_error') service.log.error({ err }, 'a request failed');
    if (problem.title === 'unavailable') service.log.warn({ err }, 'a request was turned away');
    problem.send(reply);
  };
  const server = fastify({
    bodyLimit: BODY_LIMIT,
    requestTimeout: REQUEST_TIMEOUT_MS,
    routerOptions: { maxParamLength: BODY_LIMIT },
    // These errors, such as a malformed address, skip the hooks.
    frameworkErrors: (err, request, reply) => answerError(err, request, reply.headers(NO_STORE)),
  });
  server.addHook('onSend', async (_request, reply) => {
    // The page's files have a header of their own.
    if (!reply.hasHeader('cache-control')) reply.headers(NO_STORE);
  });
  server.setValidatorCompiler(validatorCompiler);
  server.setSerializerCompiler(serializerCompiler);
  server.setErrorHandler(answerError);
  // Whatever it is called, a body is JSON: `curl -d` calls it a form, and `fetch` plain text.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'string' }, parseBody);

  await server.register(rateLimit, {
    max: requestsAMinute,
    errorResponseBuilder: () => new HttpProblem('too_many_requests', DETAILS.tooFast),
  });
  server.setNotFoundHandler((_request, reply) => new HttpProblem('not_found', DETAILS.noRoute).send(reply));
  await addDocumentation(server);
  await addPage(server);
  addRoutes(server, games);
  schedule(server, service);
  return server;
}

async function parseBody(_request: FastifyRequest, body: string | Buffer): Promise<unknown> {
  // Trimming also drops a byte-order mark.
  const text = body.toString().trim();
  try {
    return text === '' ? undefined : JSON.parse(text);
  } catch {
    throw new HttpProblem('invalid_request', DETAILS.notJson);
  }
}

async function addDocumentation(server: FastifyInstance): Promise<void> {
  const info = {
    title: 'Harbor Clash',
    description: 'Sink a hidden fleet in as few shots as you can.',
    version,
  };
  await server.register(swagger, { openapi: { info }, transform: jsonSchemaTransform });
  await server.register(swaggerUi, { routePrefix: '/swagger', theme: { title: 'Harbor Clash API' } });
}

async function addPage(server: FastifyInstance): Promise<void> {
  await server.register(staticFiles, {
    root: fileURLToPath(new URL('page', import.meta.url)),
    wildcard: false,
  });
  const font = createRequire(import.meta.url).resolve(FONT);
  server.get('/font.woff2', { schema: { hide: true } }, (_request, reply) =>
    reply.sendFile(basename(font), dirname(font)),
  );
}

/** Lapses abandoned games, and then erases them. */
function schedule(server: FastifyInstance, service: Service): void {
  const [downtime, tasks] = [new Downtime(service, 'uptime of the web'), new Tasks(service.log)];
  const uptime: Uptime = {
    isCatchingUp: () => false,
    playableSince: () => downtime.lastEnd(null),
    downtimeSince: (time) => downtime.since(time),
    confirm: async () => service.now(),
  };
  const scheduler = new Scheduler({ service, downtime, tasks, uptime, tidy: () => tidyWebGames(service) });
  scheduler.start();
  tasks.start('sweep', () => scheduler.sweep());
  server.addHook('onClose', async () => {
    scheduler.stop();
    await tasks.finished();
  });
}

import { EventEmitter } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkAgainstOpenApi } from '../checks/openapi.js';
import { Rejection, reject } from '../checks/rejection.js';
import type { World } from '../world/world.js';
import { type Call, Faults } from './faults.js';
import { faultOutcome, type Outcome, send, spoils } from './outcome.js';
import { RateLimits, type Verdict } from './rate-limits.js';
import { readPayload } from './request.js';
import { findRoute, type Route } from './routes.js';

/** Discord's REST API: authorises, applies faults, runs the route and records the call. */
export class Rest extends EventEmitter<{ call: [Call] }> {
  readonly faults = new Faults();
  readonly calls: Call[] = [];
  readonly violations: string[] = [];
  readonly #limits = new RateLimits();
  inFlight = 0;
  lastActiveAt = 0;

  constructor(readonly world: World) {
    super();
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [target = '', query] = (request.url ?? '').split('?');
    const method = request.method ?? 'GET';
    const path = target.replace(/^\/api\/v10/, '').replaceAll('%40', '@');
    const route = findRoute(method, path);
    const name = route?.name ?? 'unknown';
    const call: Call = {
      method,
      path,
      route: name,
      global: route?.global ?? true,
      body: undefined,
      uploads: 0,
      status: 0,
    };
    this.inFlight++;

    const { headers, refusal } = this.#count(route, path);
    const acted = await this.#act(request, route, call, new URLSearchParams(query), refusal).catch((error) =>
      request.complete ? this.#refusal(call, error) : undefined,
    );
    if (call.fault?.answerHeldUntil) await call.fault.answerHeldUntil;
    const outcome = call.fault && spoils(call.fault) ? faultOutcome(call.fault) : acted;
    if (outcome) {
      Object.assign(call, { status: outcome.status, code: outcome.code });
      send(response, { ...outcome, headers: { ...(!call.fault && headers), ...outcome.headers } });
    } else if (call.fault?.drop === 'reset' && !request.socket.destroyed) request.socket.resetAndDestroy();
    else request.socket.destroy();

    this.inFlight--;
    this.lastActiveAt = performance.now();
    if (this.world.settings.history) this.calls.push(call);
    this.emit('call', call);
    this.world.emit('change');
  }

  #count(route: Route | undefined, path: string): Verdict {
    if (!route || !this.world.settings.rateLimits) return { headers: {} };
    const { channel_id, webhook_token, guild_id } = route.pattern.exec(path)?.groups ?? {};
    return this.#limits.count(route, channel_id ?? webhook_token ?? guild_id ?? '');
  }

  async #act(
    request: IncomingMessage,
    route: Route | undefined,
    call: Call,
    query: URLSearchParams,
    overLimit: Outcome | undefined,
  ): Promise<Outcome | undefined> {
    const { world } = this;
    const payload = await readPayload(request, world.settings.history);
    call.body = payload.body;
    call.uploads = payload.uploads.length;
    if (overLimit) return overLimit;
    call.fault = this.faults.pick(call);
    const delay = (this.faults.latency?.() ?? 0) + (call.fault?.delayMs ?? 0);
    if (delay > 0) await sleep(delay, undefined, { ref: false });
    if (call.fault?.heldUntil) await call.fault.heldUntil;
    if (call.fault && spoils(call.fault) && !call.fault.afterActing) return undefined;

    if (!route) reject('unknown-route', 'the stand-in has no such route');
    if (route.global && request.headers.authorization !== `Bot ${world.token}`) reject('bad-token');
    if (world.settings.openApi && payload.body !== undefined) {
      checkAgainstOpenApi(world.settings.openApi, route.method, route.template, payload.body);
    }
    const params = route.pattern.exec(call.path)?.groups;
    const json = route.handle({
      ...payload,
      world,
      query,
      param: (name) => params?.[name] ?? '',
      gatewayUrl: world.gatewayUrlAt(request.headers.host),
      faulted: call.fault !== undefined,
    });
    return { status: json ? 200 : 204, json };
  }

  #refusal(call: Call, error: unknown): Outcome {
    const where = `${call.method} ${call.path}`;
    if (!(error instanceof Rejection)) {
      this.violations.push(`${where}: the stand-in failed: ${error instanceof Error ? error.stack : error}`);
      return { status: 500 };
    }
    const { status, code, message, violation } = error;
    if (violation) this.violations.push(`${where}: ${violation}`);
    return { status, code, json: { message, code } };
  }
}

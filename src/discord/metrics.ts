import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { MatchEvent } from '../game/match.js';
import { codeOf } from '../host/errors.js';
import { Problem } from '../host/problem.js';

export interface Vitals {
  gatewayUp(): boolean;
  workload(): Promise<{ live: number; backlog: number }>;
}

/** Counts what the bot does, and serves that at /metrics beside /healthz. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #latency = new Histogram({
    ...this.#named('interaction_seconds', 'From receiving an interaction to having answered it'),
    buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10],
  });
  readonly #shots = new Counter(this.#named('shots_total', 'Shots saved by this process'));
  readonly #live = new Gauge(
    this.#named('live_matches', 'Matches and hunts under way, in the whole database'),
  );
  readonly #backlog = new Gauge(
    this.#named('announcement_backlog', 'Matches with news that is still to be posted'),
  );
  readonly #errors = new Counter({
    ...this.#named('discord_errors_total', "Failed calls, by Discord's error code"),
    labelNames: ['code'],
  });
  #server: Server | undefined;

  constructor(private readonly address: { host: string; port: number }) {}

  timeInteraction(): () => void {
    return this.#latency.startTimer();
  }

  countShots(events: readonly MatchEvent[]): void {
    for (const event of events) if (event.type === 'fired') this.#shots.inc(event.volley.shots.length);
  }

  countError(code: string): void {
    this.#errors.inc({ code });
  }

  async serve(vitals: Vitals): Promise<void> {
    const { host, port } = this.address;
    collectDefaultMetrics({ register: this.#registry });
    this.#server = createServer(({ url = '' }, response) => {
      this.#answer(url.replace(/\?.*/, ''), response, vitals).catch(() => response.writeHead(500).end());
    });
    await once(this.#server.listen(port, host), 'listening').catch((error: unknown) => {
      throw new Problem(
        `Cannot serve metrics on ${host}:${port} (${codeOf(error)}). Change METRICS_PORT or METRICS_HOST.`,
      );
    });
  }

  close(): void {
    this.#server?.close().closeAllConnections();
  }

  #named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `harbor_clash_${name}`, help, registers: [this.#registry] };
  }

  async #answer(path: string, response: ServerResponse, vitals: Vitals): Promise<void> {
    if (path !== '/healthz' && path !== '/metrics') return void response.writeHead(404).end();
    const workload = await vitals.workload().catch(() => null);
    if (path === '/healthz') {
      const state = { gateway: vitals.gatewayUp(), database: workload !== null };
      response.writeHead(state.gateway && state.database ? 200 : 503, { 'content-type': 'application/json' });
      return void response.end(JSON.stringify(state));
    }
    this.#live.set(workload?.live ?? Number.NaN);
    this.#backlog.set(workload?.backlog ?? Number.NaN);
    const body = await this.#registry.metrics();
    response.writeHead(200, { 'content-type': this.#registry.contentType }).end(body);
  }
}

import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { MatchEvent } from '../game/match.js';

export interface Workload {
  readonly live: number;
  readonly backlog: number;
}

/** Counts what the bot does, for Prometheus. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #latency = new Histogram({
    ...this.#named('interaction_seconds', 'From receiving an interaction to having answered it'),
    buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10],
  });
  readonly #shots = new Counter(this.#named('shots_total', 'Shots saved by this process'));
  readonly #finished = new Counter(
    this.#named('finished_matches_total', 'Matches and hunts that this process saw won or lost'),
  );
  readonly #servers = new Gauge(
    this.#named('servers', "Servers that have the bot, on this process's shards"),
  );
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

  constructor() {
    collectDefaultMetrics({ register: this.#registry });
  }

  timeInteraction(): () => void {
    return this.#latency.startTimer();
  }

  countEvents(events: readonly MatchEvent[]): void {
    for (const event of events) {
      if (event.type === 'fired') this.#shots.inc(event.volley.shots.length);
      if (event.type === 'ended' && event.ending.winner !== null) this.#finished.inc();
    }
  }

  countError(code: string): void {
    this.#errors.inc({ code });
  }

  /** `workload` is null while the database is down. */
  async page(workload: Workload | null, servers: number): Promise<{ type: string; body: string }> {
    this.#servers.set(servers);
    this.#live.set(workload?.live ?? Number.NaN);
    this.#backlog.set(workload?.backlog ?? Number.NaN);
    return { type: this.#registry.contentType, body: await this.#registry.metrics() };
  }

  #named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `harbor_clash_${name}`, help, registers: [this.#registry] };
  }
}

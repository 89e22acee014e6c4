import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { codeOf } from '../host/errors.js';
import type { Log } from '../host/log.js';
import { Problem } from '../host/problem.js';
import type { Settings } from '../host/settings.js';
import type { Metrics, Workload } from './metrics.js';

export interface Vitals {
  gatewayUp(): boolean;
  servers(): number;
  workload(): Promise<Workload>;
}

/** Serves /healthz, and /metrics if it is given any. */
export class StatusServer {
  readonly #server = createServer(({ url = '' }, response) => {
    this.#answer(url.replace(/\?.*/, ''), response).catch(() => response.writeHead(500).end());
  });
  #asking: Promise<Workload | null> | undefined;

  constructor(
    private readonly metrics: Metrics | undefined,
    private readonly vitals: Vitals,
  ) {}

  /** Does nothing unless the settings name a port. */
  async listen(
    { metrics, platformPort }: Pick<Settings, 'metrics' | 'platformPort'>,
    log: Log,
  ): Promise<void> {
    if (metrics) {
      const { host, port } = metrics;
      await once(this.#server.listen(port, host), 'listening').catch((error: unknown) => {
        throw new Problem(
          `Cannot serve metrics on ${host}:${port} (${codeOf(error)}). Change METRICS_PORT or METRICS_HOST.`,
        );
      });
    } else if (platformPort) {
      // On every address, since the platform asks from outside the container.
      await once(this.#server.listen(platformPort), 'listening').catch((err: unknown) => {
        log.warn({ err, port: platformPort }, 'Cannot serve /healthz on PORT; the bot runs without it');
      });
    }
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  /** The port may be public, so requests that overlap share one query. */
  #workload(): Promise<Workload | null> {
    this.#asking ??= this.vitals
      .workload()
      .catch(() => null)
      .finally(() => {
        this.#asking = undefined;
      });
    return this.#asking;
  }

  async #answer(path: string, response: ServerResponse): Promise<void> {
    if (path === '/healthz') {
      const database = (await this.#workload()) !== null;
      const gateway = this.vitals.gatewayUp();
      response.writeHead(gateway && database ? 200 : 503, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ gateway, database }));
    } else if (path === '/metrics' && this.metrics) {
      const { type, body } = await this.metrics.page(await this.#workload(), this.vitals.servers());
      response.writeHead(200, { 'content-type': type }).end(body);
    } else {
      response.writeHead(404).end();
    }
  }
}

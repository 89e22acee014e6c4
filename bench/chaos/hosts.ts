import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { BotProcess } from '../../sandbox/bot-process.js';
import type { StandIn } from '../../sandbox/stand-in.js';
import { type PostgresServer, startPostgres } from '../../scripts/postgres-server.js';
import { sqlitePath } from '../../src/host/database-url.js';
import type { Database, Db } from '../../src/store/database/index.js';
import { visitDatabase } from '../../src/store/database/visit.js';

/** The bot as it is hosted: one process on SQLite, or one for each shard on PostgreSQL. */
export class Hosts {
  /** By shard. */
  readonly bots: BotProcess[] = [];
  #server: PostgresServer | undefined;
  /** The last in line of the run's own uses of the database. */
  #lastUse: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly discord: StandIn,
    readonly postgres: boolean,
  ) {}

  get #databaseUrl(): string {
    return this.bots[0]?.env.DATABASE_URL ?? '';
  }

  async start(): Promise<void> {
    const { shards } = this.discord.settings;
    if (this.postgres) this.#server = await startPostgres();
    for (let shard = 0; shard < shards; shard++) {
      const env = this.#server && {
        DATABASE_URL: this.#server.url,
        SHARD_COUNT: String(shards),
        SHARD_IDS: String(shard),
      };
      this.bots.push(await BotProcess.start(this.discord, { env: env ?? {}, shards: [shard] }));
    }
  }

  query<T>(job: (tables: Db) => Promise<T>): Promise<T> {
    return this.connect((database) => database.run(job));
  }

  /** Connects only for the job, since an open connection would spare SQLite its recovery after a kill. */
  connect<T>(job: (database: Database) => Promise<T>): Promise<T> {
    return this.#inTurn(() => visitDatabase(this.#databaseUrl, job));
  }

  /** Crashes PostgreSQL and starts it again, or holds SQLite's write lock as another program might. */
  withholdDatabase(milliseconds: number): Promise<void> {
    return this.#inTurn(() => this.#withhold(milliseconds));
  }

  /** SQLite waits for a lock by blocking, so a query during a withholding would stop the whole run. */
  #inTurn<T>(use: () => Promise<T>): Promise<T> {
    const result = this.#lastUse.then(use);
    this.#lastUse = result.catch(() => {});
    return result;
  }

  async #withhold(milliseconds: number): Promise<void> {
    if (this.#server) {
      await this.#server.crash();
      await sleep(milliseconds);
      return this.#server.start();
    }
    const intruder = new Sqlite(sqlitePath(this.#databaseUrl), { timeout: 60_000 });
    intruder.exec('BEGIN IMMEDIATE');
    await sleep(milliseconds);
    intruder.close();
  }

  async stop(): Promise<void> {
    await Promise.all(this.bots.map((bot) => bot.stop()));
    await this.#server?.remove();
  }
}

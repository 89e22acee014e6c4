import type { LogLevel } from './log.js';

export interface Settings {
  token: string;
  databaseUrl: string;
  guildId: string | undefined;
  apiUrl: string | undefined;
  logLevel: LogLevel;
  /** The shards that this process runs; undefined for all that Discord recommends. */
  shards: { count: number; ids: number[] } | undefined;
  metricsPort: number | undefined;
}

import type { Tables } from './database/index.js';
import type { Result as CaptainResult } from './generated/sqlite/client.js';

export type { CaptainResult };

export async function saveResults(tables: Tables, results: readonly CaptainResult[]): Promise<void> {
  await tables.result.createMany({ data: [...results] });
}

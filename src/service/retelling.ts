import { ok, refuse } from '../game/result.js';
import type { MatchRecord } from '../store/record.js';
import { change } from './change.js';
import type { Outcome, Service } from './service.js';
import type { Table } from './table.js';

/** Whether a match has news that the announcer has stopped trying to post. */
export function isUntold({
  announced,
  news,
  announceAt,
}: Pick<MatchRecord, 'announced' | 'news' | 'announceAt'>): boolean {
  return announced < news && announceAt === null;
}

/** An empty change, which takes the announcer's lease as safely as any other. */
export function tellAgain(service: Service, table: Table): Promise<Outcome> {
  return change(service, table, null, (record) =>
    isUntold(record) ? ok({ terms: {} }) : refuse({ code: 'not-due' }),
  );
}

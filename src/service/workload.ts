import { workload } from '../store/schedule.js';
import type { Service } from './service.js';

/** Live matches and hunts, and how many of them have news that their channel has yet to hear. */
export function currentWorkload({ database }: Service): Promise<{ live: number; backlog: number }> {
  return database.run(workload);
}

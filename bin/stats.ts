import { MB } from '../src/host/machine.js';
import { readSettings } from '../src/host/settings.js';
import { dayOf, monthStart } from '../src/service/time.js';
import type { Db } from '../src/store/database/index.js';
import { visitDatabase } from '../src/store/database/visit.js';
import { countActiveCaptains, countMatchesByMode, countServers, databaseBytes } from '../src/store/usage.js';

const MARGIN = 29;

type Figure = readonly [label: string, value: number | string];

async function figures(db: Db, now: Date): Promise<Figure[]> {
  const modes = await countMatchesByMode(db);
  return [
    ['Servers', await countServers(db)],
    ['Captains active today', await countActiveCaptains(db, new Date(dayOf(now)))],
    ['Captains active this month', await countActiveCaptains(db, monthStart(now))],
    ['Matches', modes.reduce((sum, { matches }) => sum + matches, 0)],
    ...modes.map(({ mode, matches }): Figure => [`  ${mode}`, matches]),
    ['Database size', `${((await databaseBytes(db)) / MB).toFixed(1)} MB`],
  ];
}

export async function stats(): Promise<void> {
  const { databaseUrl } = readSettings();
  const rows = await visitDatabase(databaseUrl, (database) => database.run((db) => figures(db, new Date())));
  for (const [label, value] of rows) console.log(label.padEnd(MARGIN) + value);
}

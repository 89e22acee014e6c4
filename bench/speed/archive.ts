import type Sqlite from 'better-sqlite3';
import type { User } from '../../sandbox/stand-in.js';
import { Duel, shown } from './duel.js';
import type { Rig } from './rig.js';

/** Enough to be rated. */
const SHOTS = 10;

/** Inserts a copy of the table's first row for each row of `source`, with some columns changed. */
function multiply(db: Sqlite.Database, table: string, source: string, changed: Record<string, string>): void {
  const columns = db.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck().all(table);
  const values = columns.map((name) => changed[name] ?? `model."${name}"`);
  db.exec(`INSERT INTO "${table}" SELECT ${values} FROM (SELECT * FROM "${table}" LIMIT 1) model, ${source}`);
}

function upTo(count: number): string {
  return `(WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n + 1 < ${count}) SELECT n FROM s)`;
}

function fill(db: Sqlite.Database, matches: number, captains: number, veterans: readonly User[]): void {
  db.exec(`
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF;
    PRAGMA cache_size = -1000000; PRAGMA temp_store = MEMORY;
    CREATE TEMP TABLE crew (n INTEGER PRIMARY KEY, id TEXT);
    INSERT INTO crew SELECT n, 100000000000000000 + n FROM ${upTo(captains)};`);
  const enlist = db.prepare('UPDATE crew SET id = ? WHERE n = ?');
  for (const [n, { id }] of veterans.entries()) enlist.run(id, n);
  db.exec(`
    CREATE TEMP TABLE past AS
    SELECT s.n, hex(randomblob(8)) AS id, one.id AS first, two.id AS second,
      strftime('%Y-%m-%dT%H:%M:%f+00:00', unixepoch() - 10 * (${matches} - s.n), 'unixepoch') AS at
    FROM ${upTo(matches)} s
    JOIN crew one ON one.n = s.n % ${captains}
    JOIN crew two ON two.n = (s.n + 1 + s.n / ${captains}) % ${captains};`);

  const when = { createdAt: 'past.at', changedAt: 'past.at', finishedAt: 'past.at' };
  multiply(db, 'Captain', 'crew', { id: 'crew.id' });
  multiply(db, 'Match', 'past', { ...when, id: 'past.id', firstId: 'first', secondId: 'second' });
  multiply(db, 'Result', `past CROSS JOIN ${upTo(2)} seat`, {
    ...when,
    matchId: 'past.id',
    captainId: 'iif(seat.n, second, first)',
    opponentId: 'iif(seat.n, first, second)',
    won: 'seat.n',
  });
  // The first of the crew ranks last on every board.
  for (const period of ["'all'", "strftime('%Y-%m')"]) {
    multiply(db, 'Standing', 'crew', {
      period,
      captainId: 'crew.id',
      score: `crew.n * 2000.0 / ${captains}`,
      rating: `crew.n * 2000.0 / ${captains}`,
    });
  }
  db.exec(`
    INSERT INTO Best (guildId, board, captainId, shots, streak, finishedAt)
    SELECT (SELECT guildId FROM Match LIMIT 1), 'solo', first, 90 - n * 60 / ${captains}, 0, at
    FROM past WHERE n < ${captains};
    PRAGMA journal_mode = WAL;`);
}

/** Gives the rig's one server `hunts` daily hunts this month, from `hunters` members. `last` ranks last. */
export async function stockDaily(rig: Rig, hunts: number, hunters: number, last: User): Promise<void> {
  await rig.bot.kill('SIGTERM');
  rig.withSqlite((db) =>
    db.exec(`
      INSERT INTO Best (guildId, board, captainId, shots, misses, overPar, streak, finishedAt)
      SELECT '${rig.guild.id}', strftime('%Y-%m-') || printf('%02d', 1 + n / ${hunters}),
        iif(n = 0, '${last.id}', 100000000000000000 + n % ${hunters}), 20, 7, iif(n = 0, 99, abs(random()) % 11 - 5),
        1, strftime('%Y-%m-%dT%H:%M:%f+00:00')
      FROM ${upTo(hunts)};
      INSERT INTO DailyTotal (guildId, month, captainId, daysWon, overPar)
      SELECT guildId, substr(board, 1, 7), captainId, count(*), sum(overPar) FROM Best GROUP BY 1, 2, 3;`),
  );
  await rig.bot.restart();
}

/**
 * Gives the rig's one server a past: copies of a match that is really played, ten for every captain.
 * `veterans` are among those captains, from the bottom of the leaderboard up.
 */
export async function stock(rig: Rig, matches: number, veterans: readonly User[]): Promise<number> {
  const pair = rig.addPair();
  const duel = await Duel.open(rig, pair, 0);
  for (let shot = 0; shot < SHOTS; shot++) await duel.shoot('typed');
  const [loser] = pair.captains;
  await loser.press(shown(await loser.command(pair.channel, 'resign')), 'Resign');

  const captains = Math.max(Math.round(matches / 10), veterans.length, 20);
  await rig.bot.kill('SIGTERM');
  rig.withSqlite((db) => fill(db.unsafeMode(), matches, captains, veterans));
  await rig.bot.restart();
  return captains;
}

/** Seats a member in `matches` of the stocked matches, and gives the server a past year of seasons and dailies. */
export function makeVeteran(db: Sqlite.Database, { id }: User, matches: number): void {
  db.exec(`
    CREATE TEMP TABLE own AS SELECT id, firstId FROM Match WHERE '${id}' NOT IN (firstId, secondId)
      ORDER BY random() LIMIT ${matches};
    UPDATE Match SET firstId = '${id}' WHERE id IN (SELECT id FROM own);
    UPDATE Result SET captainId = iif(won, captainId, '${id}'), opponentId = iif(won, '${id}', opponentId)
      WHERE matchId IN (SELECT id FROM own);
    INSERT INTO Best (guildId, board, captainId, shots, misses, overPar, streak, finishedAt)
    SELECT guildId, date('now', -n || ' days'), captainId, 20, 7, 0, 1, playedAt FROM ${upTo(365)},
      (SELECT * FROM Standing WHERE period = 'all' ORDER BY captainId = '${id}' DESC LIMIT ${matches / 50});`);
  const members = `(SELECT captainId, score FROM Standing WHERE period = 'all'
    ORDER BY captainId = '${id}' DESC LIMIT ${matches})`;
  multiply(db, 'Standing', `${upTo(12)} ago, ${members} member`, {
    period: "strftime('%Y-%m', 'now', 'start of month', (-1 - ago.n) || ' months')",
    captainId: 'member.captainId',
    score: 'abs(random()) % 100',
  });
}

/** Gives the one arena settled pairings between its entrants, who are numbered from 0. */
export function addPairings(db: Sqlite.Database, pairings: number, entrants: number): void {
  db.exec(`
    INSERT INTO Pairing (tournamentId, position, round, firstSide, secondSide, firstWins, secondWins, opener,
      settled, winner, how, fought)
    SELECT id, n, 0, n % ${entrants}, (n + 1 + abs(random()) % ${entrants - 1}) % ${entrants}, 0, 0, 0,
      1, abs(random()) % 2, 'sunk', 1
    FROM Tournament, ${upTo(pairings)};
    UPDATE Entrant SET waitingSince = NULL;
    UPDATE Tournament SET state = 'running', startedAt = strftime('%Y-%m-%dT%H:%M:%f+00:00'),
      endsAt = strftime('%Y-%m-%dT%H:%M:%f+00:00', 'now', '30 minutes');`);
}

/** Adds the results of won web games, nearly all with a seed, as a shooting program would leave them. */
export function addWebResults(db: Sqlite.Database, games: number): void {
  db.exec(`
    PRAGMA foreign_keys = OFF; PRAGMA cache_size = -200000;
    INSERT INTO Result (matchId, captainId, guildId, channelId, kind, mode, opponentId, won, shots, hits,
      seeded, custom, finishedAt)
    SELECT hex(randomblob(8)), '', '', '', 'web', 'solo', '', 1, 30 + abs(random()) % 60, 17,
      n % 10000 > 0, n % 7 = 0, strftime('%Y-%m-%dT%H:%M:%f+00:00', 'now', -n || ' seconds')
    FROM ${upTo(games)};`);
}

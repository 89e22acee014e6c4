import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { DAY, MINUTE } from '../support/harbor.js';
import { hunting } from '../support/hunting.js';
import { reopen } from './restore.js';

// What the upgrade works out from 1.0.0's rows. The cases that its fixture lacks are made from those it has.

const stamp = (time: number) => new Date(time).toISOString().replace('Z', '+00:00');
const OCTOBER = Date.parse('2026-10-31T23:50:00Z');

/** The rows of one finished scene, and ways to store more like them. */
function forge(stored, scenes, name: string) {
  const { first, second } = scenes.find((scene) => scene.name === name);
  const model = stored.prepare('SELECT * FROM Match WHERE firstId = ?').get(first.id);
  const rowsOf = (table) => stored.prepare(`SELECT * FROM ${table} WHERE matchId = ?`).all(model.id);
  const insert = (table, row) => {
    const columns = Object.keys(row);
    stored
      .prepare(`INSERT INTO ${table} (${columns}) VALUES (${columns.map((each) => `@${each}`)})`)
      .run(row);
  };
  function copy(id, time, { match = {}, terms = {}, columns = {}, results = true, entries = Infinity } = {}) {
    const old = JSON.parse(model.snapshot);
    const snapshot = JSON.stringify({ match: { ...old.match, ...match }, terms: { ...old.terms, ...terms } });
    const [createdAt, finishedAt] = [stamp(time - 1), stamp(time)];
    insert('Match', { ...model, id, snapshot, createdAt, changedAt: finishedAt, finishedAt, ...columns });
    for (const row of rowsOf('Entry').slice(0, entries))
      insert('Entry', { ...row, matchId: id, cause: null });
    for (const row of results ? rowsOf('Result') : []) insert('Result', { ...row, matchId: id, finishedAt });
  }
  function month(period) {
    const standings = stored.prepare(`SELECT * FROM Standing WHERE period = 'all' AND captainId IN (?, ?)`);
    for (const row of standings.all(first.id, second.id)) insert('Standing', { ...row, period });
  }
  return { model, insert, copy, month };
}

const unfought = (ending, terms = {}) => ({
  match: { volleys: [], ending },
  terms: { ratings: null, ...terms },
  results: false,
});

function amend(stored, scenes) {
  const ladder = forge(stored, scenes, 'harbor over');
  const sunk = { match: { ending: { reason: 'sunk', winner: 0 } } };
  ladder.copy('resigned', OCTOBER);
  for (const nth of [1, 2, 3, 4, 5, 6]) ladder.copy(`sunk${nth}`, OCTOBER + nth * MINUTE, sunk);
  ladder.copy('november', OCTOBER + 10 * MINUTE, sunk);
  for (const period of ['2026-10', '2026-11']) ladder.month(period);

  const early = forge(stored, scenes, 'classic over');
  const later = OCTOBER + 40 * DAY;
  early.copy('early', later, unfought({ reason: 'resigned', winner: 1 }, { unrated: 'too-short' }));
  early.copy('declined', later, { ...unfought({ reason: 'declined', winner: null }), entries: 1 });
  early.copy('unplaced', later, unfought({ reason: 'unplaced', winner: null }));
  early.copy('machine', later, {
    ...unfought({ reason: 'resigned', winner: 1 }, { unrated: 'computer', pilots: [null, 'cadet'] }),
    columns: { kind: 'computer', secondId: 'computer' },
  });
  early.copy('damaged', later, { results: false, columns: { snapshot: '{"match":\\' } });

  forge(stored, scenes, 'split over').copy('piloted', later, { terms: { pilots: ['random', 'random'] } });

  const run = forge(stored, scenes, 'salvo over');
  run.copy('again', Date.parse(run.model.finishedAt) + 1000, {
    terms: { host: 1, series: [0, 1] },
    columns: { firstId: run.model.secondId, secondId: run.model.firstId },
    results: false,
  });

  const backed = forge(stored, scenes, 'harbor battle');
  for (const [userId, seat] of [0, 1, 1].entries()) {
    backed.insert('Backing', { matchId: backed.model.id, userId: `${userId}`, seat });
  }
}

it('works out what 1.0.0 did not store', async () => {
  const { scenes, run, press, fire, board, database } = await reopen('1.0.0', amend);
  const scene = (name) => scenes.find((each) => each.name === name);
  const textOf = async (name, command, options = {}) =>
    (await run(scene(name).first, command, options, scene(name).channel)).text;
  const matches = await database.run((db) =>
    db.match.findMany({ orderBy: [{ createdAt: 'asc' }, { id: 'asc' }] }),
  );
  const column = (name, ...ids) => ids.map((id) => matches.find((match) => match.id === id)[name]);

  const numbers = matches
    .filter(({ kind }) => kind === 'duel' || kind === 'computer')
    .map(({ number }) => number);
  expect(numbers).toEqual(Array.from({ length: 36 }, (_, index) => index + 1));
  expect(matches.filter(({ number }) => number === null).map(({ kind }) => kind)).toEqual([
    'solo',
    'daily',
    'web',
  ]);
  await textOf('harbor over', 'challenge');
  expect(board(scene('harbor over').channel).text).toContain('**#37**');

  expect(column('reached', 'declined', 'early', 'unplaced', 'sunk1')).toEqual([
    'challenge',
    'placement',
    'placement',
    'battle',
  ]);
  expect(matches.filter(({ phase, reached }) => (phase === 'over') !== (reached !== null))).toEqual([]);

  const backed = matches.find(({ firstId }) => firstId === scene('harbor battle').first.id);
  expect([backed.firstBackers, backed.secondBackers]).toEqual([1, 2]);
  const { first, second, channel } = scene('harbor battle');
  await fire(first, 'A1', channel);
  const { message: question } = await run(first, 'resign', {}, channel);
  await press(first, 'Resign', question);
  expect(second.sees(channel).findLast(({ text }) => text.includes('wins!')).text).toContain('Called it');

  const early = await textOf('classic over', 'stats');
  expect(early).toMatch(/Record:\*\* 1 win, 1 loss · rated: 1–0.*Cadet 0–1/s);
  expect(early).toContain('Lost to Bob · Classic');

  expect(await textOf('split over', 'stats')).toMatch(/1 win, 0 losses.*of 5 shots/s);

  const season = (month) => textOf('harbor over', 'leaderboard', { season: month });
  expect(await season('2026-10')).toMatch(/#1\*\* Ann · \*\*15 points.*#2\*\* Bob · \*\*4 points/s);
  expect(await season('2026-11')).toMatch(/#1\*\* Ann · \*\*3 points.*#2\*\* Bob · \*\*1 point\*/s);
  expect(await season('2026-12')).toMatch(/#1\*\* Ann · \*\*3 points.*Bob · \*\*0 points/s);
  expect((await textOf('harbor over', 'leaderboard')).match(/#1\*\* Ann · \*\*1662\?\*/g)).toHaveLength(4);

  const salvo = scene('salvo over');
  const { message: carrier } = await run(salvo.first, 'leaderboard', {}, salvo.channel);
  const offer = await press(salvo.first, 'Rematch', { ...carrier.copy(), rows: salvo.rows });
  expect(offer.text).toContain('**1–1**');
});

it('leaves a day that 1.1.0 began Classic, and carries its streak into Arsenal', async () => {
  const { cat, run, pass, finish } = await hunting(reopen('1.1.0'));
  expect((await run(cat, 'daily')).text).toContain('10×10');
  await finish(cat, 1);
  expect((await run(cat, 'leaderboard', { board: 'daily' })).text).toContain('**18 shots**');
  await pass(DAY);
  expect((await run(cat, 'daily')).text).toContain('8×8');
  expect((await finish(cat)).text).toMatch(/0 misses.*streak: 2 days/s);
});

it("keeps a live match's requests from the log that 1.2.0 wrote, and drops the log's facts", async () => {
  let logged: { id: string; cause: string }[];
  const { database } = await reopen('1.2.0', (stored) => {
    stored.exec(`REPLACE INTO Fact VALUES ('trimmed:battle', '')`);
    logged = stored
      .prepare(
        `SELECT id, cause FROM Match JOIN Entry ON matchId = id
        WHERE phase = 'battle' AND cause IS NOT NULL ORDER BY id, Entry.revision`,
      )
      .all();
  });
  const { id } = logged[0];
  const { requests } = await database.run((db) => db.match.findUnique({ where: { id } }));
  expect(requests.split(' ')).toEqual(logged.filter((each) => each.id === id).map(({ cause }) => cause));
  expect(await database.run((db) => db.fact.count({ where: { key: 'trimmed:battle' } }))).toBe(0);
});

it.each([
  ['harbor', null, 'Arsenal'],
  ['harbor', 'harbor', 'Harbor'],
  ['classic', null, 'Classic'],
])('reads 1.2.0’s default mode %s, chosen as %s, as %s', async (mode, chosenMode, label) => {
  const { configure } = await reopen('1.2.0', (stored) => {
    stored.prepare('UPDATE Guild SET mode = ?, chosenMode = ?').run(mode, chosenMode);
  });
  expect((await configure({})).text).toContain(`The default mode is **${label}**`);
});

it('ranks the standings of 1.2.0 by rating, with the settled first', async () => {
  const { database } = await reopen('1.2.0', (stored) =>
    stored.exec(
      `UPDATE Standing SET wins = 2, losses = 3, playedAt = '2026-12-29T14:11:59.801+00:00' WHERE rating < 1500`,
    ),
  );
  const standings = await database.run((db) => db.standing.findMany());
  const figures = (isAllTime) =>
    new Set(
      standings
        .filter(({ period }) => (period === 'all') === isAllTime)
        .map(({ score, settledUntil }) => `${score} ${settledUntil?.toISOString() ?? 'unsettled'}`),
    );
  expect(figures(true)).toEqual(
    new Set(['1792 unsettled', '1662 unsettled', '1533 unsettled', '1338 2027-01-28T14:11:59.801Z']),
  );
  expect([...figures(false)].filter((each) => !/^\d unsettled$/.test(each))).toEqual([]);
});

/** On 29 December at 14:12 UTC, Ann has used her try and Bob has won with a streak of 4. A digest is due. */
async function dailyOf120(timezone: string) {
  const harbor = await hunting(
    reopen('1.2.0', (stored, scenes) => {
      const { first, second, channel } = scenes.find(({ name }) => name === 'daily battle');
      // A try is stored under a hash of ids, and this run has its own ids.
      const key = createHash('sha256').update(`daily:${channel.guild.id}:${first.id}`).digest('base64url');
      stored.exec(`
        UPDATE Allowance SET key = '${key}' WHERE expiresAt LIKE '%T00:00:00.000%';
        UPDATE Guild SET timezone = '${timezone}', digest = 1, channelId = '${channel.id}';
        INSERT INTO Chore SELECT 'digest', id, id, '2026-12-30T00:00:00.000+00:00' FROM Guild;
        CREATE TEMP TABLE won AS SELECT * FROM Match WHERE kind = 'daily' AND firstId = '${first.id}';
        UPDATE won SET id = 'won', firstId = '${second.id}', phase = 'over', finishedAt = changedAt, dueAt = NULL;
        INSERT INTO Match SELECT * FROM won;
        INSERT INTO Best (guildId, board, captainId, shots, misses, streak, finishedAt)
        SELECT guildId, '2026-12-29', firstId, 17, 5, 4, finishedAt FROM won;`);
    }),
  );
  const { first, second, channel } = harbor.scenes.find(({ name }) => name === 'daily battle');
  const until = (time: string) => harbor.pass(Date.parse(time) - harbor.clock.time);
  const digests = () =>
    harbor.posted(channel).filter(({ text }) => text.includes('hunt results, 2026-12-29'));
  await harbor.settle();
  return { ...harbor, first, second, until, digests };
}

it('gives a daily hunt of 1.2.0 its par, its month and its digest, and no second try west of UTC', async () => {
  const { first, second, run, press, until, digests } = await dailyOf120('America/Los_Angeles');
  expect((await run(second, 'leaderboard', { board: 'daily', period: 'month' })).text).toContain(
    '**1 day** · 3 under par',
  );
  const { message: question } = await press(first, 'Give up', (await run(first, 'daily')).message);
  await press(first, 'Give up', question);
  await until('2026-12-29T23:59-08:00');
  expect((await run(first, 'daily')).text).toContain('had today’s try');
  expect(digests()).toEqual([]);
  await until('2026-12-30T00:00-08:00');
  expect(digests().map(({ text }) => text)).toEqual([expect.stringContaining('**3 under par** · 🔥 4 days')]);
  expect((await run(first, 'daily')).text).toContain('Daily hunt 2026-12-30');
});

it('breaks no streak of 1.2.0 east of UTC, where the upgrade cuts a day short', async () => {
  const { second, run, finish, until, digests } = await dailyOf120('Australia/Sydney');
  expect(digests()).toHaveLength(1);
  await until('2026-12-31T09:00+11:00');
  await run(second, 'daily');
  expect((await finish(second)).text).toContain('streak: 5 days');
});

it('leaves the digest off in a server that had it off', async () => {
  const { configure } = await reopen('1.2.0');
  expect((await configure({})).text).toContain('digest: **off**');
});

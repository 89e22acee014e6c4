import { EventEmitter, once } from 'node:events';
import { Ajv } from 'ajv';
import { expect, test, vi } from 'vitest';
import { PRESETS } from '../../src/game/rules.js';
import { granted } from '../../src/http/problems.js';
import { startSolo } from '../../src/service/matches/hunts.js';
import { MAX_WAITING_SHOTS, WebGames } from '../../src/service/matches/web-games.js';
import { createService } from '../../src/service/service.js';
import { DAY, HOUR } from '../../src/service/time.js';
import { must } from '../support/engine.js';
import { startApi } from './support.js';

/** Two ships that fill a 2×2 board. */
const FULL = { boardSize: 2, fleet: [2, 2] };

function expectProblem({ status, headers, body }, expected: number, title: string, detail = /\w/) {
  expect(body).toEqual({ title, status: expected, detail: expect.stringMatching(detail) });
  expect(status).toBe(expected);
  expect(headers.get('content-type')).toMatch(/^application\/problem\+json/);
}

async function discordHunt(parts) {
  const caller = { id: 'web', name: 'Ann', requestId: null };
  const venue = { kind: 'server', guildId: '1', channelId: '2', reach: 'bot' } as const;
  return must(await startSolo(createService(parts), caller, venue, { rules: PRESETS.solo })).id;
}

/** Waits for the scheduler to leave these games so. One that is deleted has no phase. */
function expectPhases({ database }, ids: string[], phases: (string | undefined)[]) {
  const read = async (id) =>
    (await database.run((tables) => tables.match.findUnique({ where: { id } })))?.phase;
  return expect.poll(() => Promise.all(ids.map(read)), { timeout: 20_000 }).toEqual(phases);
}

test('a game with no options is Classic, however the request says so', async () => {
  const api = await startApi();
  const nulls = { boardSize: null, fleet: null, noAdjacency: null, seed: null };
  for (const given of [undefined, '', 'null', {}, '\ufeff{}\r\n', nulls]) {
    for (const type of ['application/json', 'application/x-www-form-urlencoded', 'text/plain']) {
      const { status, headers, body } = await api.send('POST', '/games', given, { 'content-type': type });
      const gameId = expect.stringMatching(/^[\w-]{16}$/);
      expect(body).toEqual({ gameId, boardSize: 10, shipCount: 5, noAdjacency: false });
      expect([status, headers.get('location')]).toEqual([201, `/games/${body.gameId}`]);
    }
  }
});

test('games on one seed look like any other until fired at, and show their fleet once won', async () => {
  const api = await startApi();
  const options = { boardSize: 6, fleet: [2, 3], noAdjacency: true };
  const [first, twin, stranger] = await Promise.all(
    [1, 1, 2].map((seed) => api.create({ ...options, seed })),
  );
  const unplayed = await api.get(`/games/${first}`);
  expect(unplayed).toEqual({ ...(await api.get(`/games/${stranger}`)), gameId: first });
  expect(unplayed).toMatchObject({ shots: [], sunkShips: [], ships: null, isWon: false, fleet: [3, 2] });

  const won = await api.win(first);
  const struck = won.shots.filter(({ outcome }) => outcome !== 'miss').map(({ x, y }) => ({ x, y }));
  expect(struck).toHaveLength(5);
  expect(won.ships.flatMap(({ cells }) => cells)).toEqual(expect.arrayContaining(struck));
  expect((await api.win(twin)).ships).toEqual(won.ships);
  expect((await api.win(stranger)).ships).not.toEqual(won.ships);
});

test('a repeated shot gives the earlier result and costs nothing, until the game is won', async () => {
  const api = await startApi();
  const id = await api.create(FULL);
  const hit = { outcome: 'hit', sunkShip: null, shipsRemaining: 2, isWon: false };
  expect((await api.fire(id, 0, 0)).body).toEqual({ ...hit, shotsFired: 1, alreadyShot: false });
  await api.fire(id, 1, 1);
  expect(await api.fire(id, 0, 0)).toMatchObject({
    status: 200,
    body: { ...hit, shotsFired: 2, alreadyShot: true },
  });
  const sinking = (await api.fire(id, 0, 1)).body;
  expect(sinking).toMatchObject({
    outcome: 'sunk',
    sunkShip: { name: 'Destroyer', length: 2 },
    shipsRemaining: 1,
  });
  expect((await api.fire(id, 0, 1)).body).toEqual({ ...sinking, alreadyShot: true });
  expect(await api.get(`/games/${id}`)).toMatchObject({ sunkShips: [sinking.sunkShip], ships: null });

  expect((await api.fire(id, 1, 0)).body).toMatchObject({ isWon: true, shotsFired: 4, shipsRemaining: 0 });
  for (const x of [0, 1, 9]) expectProblem(await api.fire(id, x, 0), 400, 'game_already_won');
});

test('a burst of shots, also through a second server, counts each cell once and writes one summary', async () => {
  const api = await startApi();
  const id = await api.create({ boardSize: 4, fleet: [4, 4, 4, 4] });
  const second = new WebGames(api.parts);
  const counted = await Promise.all(
    Array.from({ length: 48 }, async (_, index) => {
      const [x, y] = [index % 4, (index >> 2) % 4];
      if (index % 3 === 0) return (await second.fire(id, { x, y })).value?.repeated === false;
      const { status, body } = await api.fire(id, x, y);
      if (status !== 200) expect(body.title).toBe('game_already_won');
      return body.alreadyShot === false;
    }),
  );
  expect(counted.filter(Boolean)).toHaveLength(16);
  expect(await api.get('/summaries')).toMatchObject([{ gameId: id, shotsFired: 16 }]);
});

test('summaries are of won games, by shots and then by finish, with seeded and custom ones marked', async () => {
  const api = await startApi();
  const ids = [];
  for (const options of [{}, { ...FULL, seed: 0 }, FULL]) {
    ids.push((await api.win(await api.create(options))).gameId);
    api.clock.time += 1000;
  }
  await api.fire(await api.create(), 0, 0);
  const all = await api.get('/summaries');
  expect(all).toMatchObject([
    { gameId: ids[1], shotsFired: 4, seeded: true, custom: true, finishedAt: '2030-01-01T00:00:01.000Z' },
    { gameId: ids[2], shotsFired: 4, seeded: false, custom: true },
    { gameId: ids[0], seeded: false, custom: false },
  ]);
  expect(await api.get('/summaries?take=2')).toEqual(all.slice(0, 2));
  expect(await api.database.run((tables) => tables.best.count())).toBe(0);
});

test('bad requests are refused with their cause, and change nothing', async () => {
  const api = await startApi();
  const id = await api.create();
  const shots = `/games/${id}/shots`;
  const refusals = [
    [shots, { x: 10, y: 0 }, 400, 'out_of_bounds', /0 to 9/],
    [shots, { x: 0, y: -1 }, 400, 'out_of_bounds', /0 to 9/],
    [shots, { x: 0 }, 400, 'invalid_request', /^y is required/],
    [shots, { x: 1.5, y: null }, 400, 'invalid_request', /x must be a whole number. y must be/],
    [shots, { x: '1', y: 1 }, 400, 'invalid_request', /x must be a whole number/],
    [shots, undefined, 400, 'invalid_request', /must be a JSON object/],
    [shots, '{x: 1, y: 1}', 400, 'invalid_request', /not valid JSON/],
    [shots, `{"x": 1, "y": 1}${' '.repeat(16_384)}`, 413, 'request_too_large', /16384 bytes/],
    ['/games/nothing/shots', { x: 0, y: 0 }, 404, 'game_not_found'],
    ['/games/%00/shots', { x: 0, y: 0 }, 404, 'game_not_found'],
    [`/games/${'a'.repeat(200)}/shots`, { x: 0, y: 0 }, 404, 'game_not_found'],
    ['/games/%zz/shots', { x: 0, y: 0 }, 400, 'invalid_request'],
    ['/game', {}, 404, 'not_found', /swagger/],
    ['/games', { boardSize: 101 }, 400, 'invalid_game_options', /2 to 100/],
    ['/games', { boardSize: 0 }, 400, 'invalid_game_options', /2 to 100/],
    ['/games', { fleet: [] }, 400, 'invalid_game_options', /empty/],
    ['/games', { fleet: [11] }, 400, 'invalid_game_options', /1 to 10/],
    ['/games', { boardSize: 100, fleet: new Array(101).fill(1) }, 400, 'invalid_game_options', /at most 100/],
    ['/games', { ...FULL, noAdjacency: true }, 400, 'invalid_game_options', /too dense/],
    ['/games', { boardsize: 8 }, 400, 'invalid_request', /may hold only boardSize/],
    ['/games', { fleet: '5 4' }, 400, 'invalid_request', /fleet must be an array/],
  ];
  for (const [path, body, ...problem] of refusals)
    expectProblem(await api.send('POST', path, body), ...problem);
  for (const take of ['0', '501', '-1', '1.5', 'ten', '']) {
    expectProblem(
      await api.send('GET', `/summaries?take=${take}`),
      400,
      'invalid_request',
      /take .* 1 to 500/,
    );
  }
  expect((await api.get(`/games/${id}`)).shotsFired).toBe(0);
  expect(await api.database.run((tables) => tables.match.count())).toBe(1);
  expect(api.logged).toEqual([]);
});

test('the largest game can be created and fired at in its far corner', async () => {
  const api = await startApi();
  const id = await api.create({ boardSize: 100, fleet: new Array(100).fill(100) });
  expect((await api.fire(id, 99, 99)).body).toMatchObject({ outcome: 'hit', shipsRemaining: 100 });
});

test('a Discord hunt in the same database is out of reach', async () => {
  const api = await startApi();
  const id = await discordHunt(api.parts);
  expectProblem(await api.send('GET', `/games/${id}`), 404, 'game_not_found');
  expectProblem(await api.fire(id, 0, 0), 404, 'game_not_found');
});

test('a game left for a week lapses, shows no fleet and is then deleted, and no other', async () => {
  const api = await startApi();
  const [abandoned, played, won] = [await api.create(), await api.create(), await api.create(FULL)];
  const ids = [abandoned, played, won, await discordHunt(api.parts)];
  await api.win(won);
  api.clock.time += 6 * DAY;
  await api.fire(played, 0, 0);
  api.clock.time += DAY;
  await expectPhases(api, ids, ['over', 'battle', 'over', 'battle']);
  expectProblem(await api.send('GET', `/games/${abandoned}`), 404, 'game_not_found');
  expectProblem(await api.fire(abandoned, 0, 0), 404, 'game_not_found');
  api.clock.time += HOUR;
  await expectPhases(api, ids, [undefined, 'battle', 'over', 'battle']);
});

test('the time for which the server was down does not count towards that week', async () => {
  const api = await startApi();
  const id = await api.create();
  const again = await api.restart(8 * DAY);
  const dueAt = async () => Number((await api.database.run((tables) => tables.match.findFirst())).dueAt);
  await expect.poll(dueAt, { timeout: 20_000 }).toBe(api.clock.time + 7 * DAY);
  expect((await again.fire(id, 0, 0)).status).toBe(200);
});

test('a game has a short queue, which holds up no other game', async () => {
  const api = await startApi();
  const gate = new EventEmitter();
  const opened = once(gate, 'open');
  // The first shot of the burst waits at its first query, and the rest of the burst waits behind it.
  const run = vi
    .fn(api.database.run)
    .mockImplementationOnce((job) => opened.then(() => api.database.run(job)));
  const games = new WebGames({ ...api.parts, database: { ...api.database, run } });
  // A full sea, so that the burst cannot win the game, wherever the ships lie.
  const fleet = new Array(20).fill(20);
  const [crowded, other] = [await api.create({ boardSize: 20, fleet }), await api.create()];
  let done = 0;
  const burst = Array.from({ length: MAX_WAITING_SHOTS + 5 }, async (_, nth) => {
    const fired = await games.fire(crowded, { x: nth % 20, y: Math.floor(nth / 20) });
    if (fired.ok) done++;
    return fired;
  });
  must(await games.fire(other, { x: 0, y: 0 }));
  expect(done).toBe(0);
  gate.emit('open');
  const refused = (await Promise.all(burst)).filter(({ ok }) => !ok);
  expect(refused).toHaveLength(5);
  expect(() => granted(refused[0])).toThrow(expect.objectContaining({ title: 'too_many_requests' }));
  expect((await api.get(`/games/${crowded}`)).shotsFired).toBe(MAX_WAITING_SHOTS);
});

test('a failure is logged, and answered without its details', async () => {
  const api = await startApi();
  const id = await api.create();
  await api.database.run((tables) => tables.match.updateMany({ data: { snapshot: '{' } }));
  expectProblem(await api.fire(id, 0, 0), 500, 'internal_error', /^Something went wrong on the server\.$/);
  expect(api.logged.join()).toContain('DamagedMatchError');
  await api.database.close();
  expectProblem(await api.send('GET', '/summaries'), 503, 'unavailable');
});

test('requests past the rate limit are told when to come back', async () => {
  const api = await startApi(2);
  await api.fire(await api.create(), 0, 0);
  const refused = await api.send('GET', '/summaries');
  expectProblem(refused, 429, 'too_many_requests');
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
});

test('no answer of the API may be stored, whether it succeeds or fails', async () => {
  const api = await startApi(7);
  const created = await api.send('POST', '/games');
  const { gameId } = created.body;
  const answers = [created, await api.fire(gameId, 0, 0), await api.send('POST', '/games', '{')];
  const paths = [`/games/${gameId}`, '/summaries', '/page/fleet?text=2', '/games/gone'];
  for (const path of [...paths, '/summaries', '/nowhere', '/games/%zz'])
    answers.push(await api.send('GET', path));
  expect(answers.map(({ status }) => status)).toEqual([201, 200, 400, 200, 200, 200, 404, 429, 404, 400]);
  expect(answers.map(({ headers }) => headers.get('cache-control'))).toEqual(answers.map(() => 'no-store'));
});

test("the page's files may be stored", async () => {
  const api = await startApi();
  const font = await fetch(`${api.url}/font.woff2`);
  // The server cannot close while a body is unread.
  await font.arrayBuffer();
  expect(font.headers.get('cache-control')).toBe('public, max-age=0');
});

test('the OpenAPI document describes the four routes and their answers', async () => {
  const api = await startApi();
  const { paths } = await api.get('/swagger/json');
  expect(Object.keys(paths)).toEqual(['/games', '/games/{id}', '/games/{id}/shots', '/summaries']);
  const id = await api.create(FULL);
  for (const x of [0, 2]) {
    const { status, headers, body } = await api.fire(id, x, 0);
    const type = headers.get('content-type').split(';')[0];
    const { schema } = paths['/games/{id}/shots'].post.responses[status].content[type];
    const validate = new Ajv({ strict: false }).compile(schema);
    expect([validate(body), validate({})]).toEqual([true, false]);
  }
});

test('custom games are listed last only when that is asked for', async () => {
  const api = await startApi();
  await api.win(await api.create({ boardSize: 2, fleet: [1] }));
  await api.win(await api.create());
  const customs = async (query) => (await api.get(`/summaries${query}`)).map(({ custom }) => custom);
  expect(await customs('')).toEqual([true, false]);
  expect(await customs('?take=1&standardFirst=true')).toEqual([false]);
  expect((await api.get('/summaries?standardFirst=maybe')).detail).toBe(
    'standardFirst must be true or false.',
  );
});

test("the page's fleets are read as Discord's are", async () => {
  const api = await startApi();
  expect(await api.get('/page/fleet?text=5-4-3')).toEqual([5, 4, 3]);
  expect(await api.get('/page/fleet?text=big')).toMatchObject({ status: 400, title: 'invalid_game_options' });
});

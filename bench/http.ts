import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { cellsOf } from '../src/game/cell.js';
import { secureRandom, seededRandom } from '../src/game/random.js';
import { createLog } from '../src/host/log.js';
import { buildServer } from '../src/http/server.js';
import { openDatabase } from '../src/store/database/index.js';

// How long the HTTP API takes over its hardest requests, through loopback, on a SQLite file.

const TRIALS = 500;
const BURST = 300;
const EXPECTED = ['invalid_game_options', 'too_many_requests'];
const LARGEST = { boardSize: 100, fleet: new Array(100).fill(100) };

const folder = mkdtempSync(join(tmpdir(), 'harbor-clash-'));
const log = createLog('warn');
const database = await openDatabase(`file:${join(folder, 'bench.db')}`, log);
const server = await buildServer({ database, log, now: () => new Date(), random: secureRandom });
const address = await server.listen({ host: '127.0.0.1', port: 0 });
const answerSchema = z.object({ gameId: z.string(), title: z.string(), isWon: z.boolean() }).partial();

async function post(path: string, body: object): Promise<z.infer<typeof answerSchema> & { ms: number }> {
  const start = performance.now();
  const response = await fetch(address + path, { method: 'POST', body: JSON.stringify(body) });
  const answer = answerSchema.parse(await response.json());
  if (answer.title && !EXPECTED.includes(answer.title)) throw new Error(answer.title);
  return { ...answer, ms: performance.now() - start };
}

function report(name: string, answers: readonly { ms: number }[]): void {
  const times = answers.map(({ ms }) => ms).sort((a, b) => a - b);
  const [median, slowest] = [times[times.length >> 1], times.at(-1)].map((ms) => ms?.toFixed(0));
  console.log(`| ${name} | ${times.length} | ${median} | ${slowest} |`);
}

/** Fleets of about as many cells as the board can hold, which are the hardest to place or refuse. */
function crowded(seed: number): object {
  const random = seededRandom(seed);
  const [boardSize, noAdjacency] = [2 + random(99), random(2) === 1];
  const ships = Math.min(100, 1 + boardSize + random(boardSize));
  const mean = (boardSize * boardSize * (0.6 + random(41) / 100)) / ships / (noAdjacency ? 2 : 1);
  const length = (): number => Math.max(1, Math.min(boardSize, Math.round(mean * (0.5 + random(101) / 100))));
  return { boardSize, noAdjacency, fleet: Array.from({ length: ships }, length), seed };
}

async function sweep(size: number, options: object): Promise<{ ms: number }[]> {
  const { gameId } = await post('/games', options);
  const answers = [];
  for (const cell of cellsOf({ x: 0, y: 0, width: size, height: size })) {
    answers.push(await post(`/games/${gameId}/shots`, cell));
    if (answers.at(-1)?.isWon) break;
  }
  return answers;
}

/** Shots one after another in a default game, for as long as a burst lasts in the largest. */
async function bystander(): Promise<{ ms: number }[]> {
  const [{ gameId }, own] = [await post('/games', LARGEST), await post('/games', { seed: 1 })];
  const cells = cellsOf({ x: 0, y: 0, width: 100, height: BURST / 100 });
  let isOver = false;
  const burst = Promise.all(cells.map((cell) => post(`/games/${gameId}/shots`, cell))).finally(() => {
    isOver = true;
  });
  const answers = [];
  for (const cell of cellsOf({ x: 0, y: 0, width: 10, height: 8 })) {
    if (!isOver) answers.push(await post(`/games/${own.gameId}/shots`, cell));
  }
  await burst;
  return answers;
}

try {
  console.log(`${cpus()[0]?.model}, Node.js ${process.versions.node}`);
  console.log('| Request | Count | Median, ms | Slowest, ms |\n|---|---|---|---|');
  await sweep(10, {});
  report('A shot in a default game', await sweep(10, { seed: 1 }));
  report(`The same, during ${BURST} shots at once on 100×100`, await bystander());
  const created = [];
  for (let seed = 0; seed < TRIALS; seed++) created.push(await post('/games', crowded(seed)));
  report(
    'Creating a crowded game',
    created.filter(({ gameId }) => gameId),
  );
  report(
    'Refusing a crowded game',
    created.filter(({ title }) => title),
  );
  const largest = await sweep(100, LARGEST);
  report('A shot on 100×100 with 100 ships', largest);
  report('The last 100 of those shots', largest.slice(-100));
} finally {
  await server.close();
  await database.close();
  rmSync(folder, { recursive: true });
}

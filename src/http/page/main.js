import { cellName, make, Sea } from './sea.js';

/**
 * @typedef {import('./sea.js').Game} Game
 * @typedef {import('zod').infer<typeof import('../schemas.js').shotSchema>} Shot
 * @typedef {import('zod').infer<typeof import('../schemas.js').summariesSchema>} Summaries
 */

const OUTCOMES = { miss: 'Miss.', hit: 'Hit!', sunk: 'Hit - vessel sunk!' };

/** @type {(id: string) => HTMLElement} */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @type {<T>(path: string, body?: object) => Promise<T>} */
async function call(path, body) {
  const response = await fetch(path, body && { method: 'POST', body: JSON.stringify(body) }).catch(() => {
    throw new Error('The server did not answer. Try again.');
  });
  const answer = await response.json();
  if (response.ok) return answer;
  if (answer.title !== 'game_not_found') throw new Error(answer.detail);
  putAway();
  throw new Error('That game is gone. Press New game.');
}

let pending = Promise.resolve();

/**
 * Runs jobs in the order asked for, so that quick clicks are neither lost nor reported out of turn.
 * @type {(job: () => Promise<void>, troubleId?: string) => void}
 */
function inTurn(job, troubleId = 'report') {
  pending = pending.then(job).catch((error) => {
    byId(troubleId).textContent = error.message;
  });
}

/** @type {Game | undefined} */
let game;
const sea = new Sea(byId('sea'), (cell) => inTurn(() => fire(cell)));

/** @type {() => void} */
function putAway() {
  game = undefined;
  sea.clear();
  for (const id of ['score', 'roster']) byId(id).replaceChildren();
}

/** @type {(count: number) => string} */
const shots = (count) => `${count} ${count === 1 ? 'shot' : 'shots'}`;

/** @type {(game: Game, news: string) => void} */
function report({ fleet, sunkShips, shotsFired, shipsRemaining, isWon }, news) {
  byId('report').textContent = isWon ? `${news} You won in ${shots(shotsFired)}!` : news;
  byId('score').textContent = `${shots(shotsFired)} · ${shipsRemaining} afloat`;
  const ships = fleet.map((length, slot) => {
    const sunk = slot - fleet.indexOf(length) < sunkShips.filter((ship) => ship.length === length).length;
    const item = make('li', sunk ? 'lost' : '', `${length}`);
    item.style.setProperty('--length', `${Math.min(length, 6)}`);
    item.setAttribute('aria-label', `Length ${length}, ${sunk ? 'sunk' : 'afloat'}`);
    return item;
  });
  byId('roster').replaceChildren(...ships);
}

/** @type {(cell: import('./sea.js').Cell) => Promise<void>} */
async function fire(cell) {
  if (!game || game.isWon) return;
  /** @type {Shot} */
  const { outcome, sunkShip, alreadyShot, ...progress } = await call(`games/${game.gameId}/shots`, cell);
  // Another tab or a program has fired too, or an answer was lost on the way.
  if (progress.shotsFired !== game.shotsFired + (alreadyShot ? 0 : 1)) await load(game.gameId);
  else if (!alreadyShot) {
    game = { ...game, ...progress, sunkShips: sunkShip ? [...game.sunkShips, sunkShip] : game.sunkShips };
    if (sunkShip) sea.wreck(sunkShip.cells);
    else sea.mark(cell, outcome);
  }
  const wreck = sunkShip ? ` ${sunkShip.name}, length ${sunkShip.length}.` : '';
  report(game, `${cellName(cell)}: ${alreadyShot ? 'You already fired there.' : OUTCOMES[outcome] + wreck}`);
  if (game.isWon) await listSummaries();
}

/** @type {(id: string) => Promise<void>} */
async function load(id) {
  /** @type {Game} */
  const loaded = await call(`games/${encodeURIComponent(id)}`);
  game = loaded;
  sea.show(game);
  report(game, game.isWon ? 'The fleet is sunk.' : 'A fleet is hidden here. Fire at will.');
}

/** @type {(options: object) => Promise<void>} */
async function start(options) {
  /** @type {Pick<Game, 'gameId'>} */
  const { gameId } = await call('games', options);
  // The address holds the game, so a reload or a bookmark comes back to it.
  history[location.hash ? 'pushState' : 'replaceState'](null, '', `#${gameId}`);
  byId('refusal').textContent = '';
  await load(gameId);
  window.scrollTo(0, 0);
}

/** @type {() => Promise<void>} */
async function follow() {
  if (!location.hash) return start({});
  // Whatever comes of loading, the board on show is no longer the game in the address.
  putAway();
  return load(location.hash.slice(1));
}

/** @type {() => Promise<void>} */
async function listSummaries() {
  /** @type {Summaries} */
  const summaries = await call('summaries?take=15&standardFirst=true');
  const rows = summaries.map(({ gameId, shotsFired, finishedAt, seeded, custom }, index) => {
    const row = make('tr', gameId === game?.gameId ? 'current' : '');
    const when = new Date(finishedAt).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' });
    const notes = [seeded && 'seeded', custom && 'custom'].filter(Boolean).join(', ');
    row.append(...[index + 1, shotsFired, when, notes].map((text) => make('td', '', `${text}`)));
    return row;
  });
  byId('summaries').replaceChildren(...rows);
}

/** @type {() => void} */
function refresh() {
  inTurn(follow);
  inTurn(listSummaries);
}

/** @type {(form: FormData) => Promise<object>} */
async function optionsIn(form) {
  /** @type {(name: string) => number | null} */
  const number = (name) => (form.get(name) ? Number(form.get(name)) : null);
  const text = `${form.get('fleet')}`.trim();
  /** @type {number[] | null} */
  const fleet = text === '' ? null : await call(`page/fleet?${new URLSearchParams({ text })}`);
  const noAdjacency = form.has('noAdjacency');
  return { boardSize: number('boardSize'), fleet, seed: number('seed'), noAdjacency };
}

byId('options').addEventListener('submit', (event) => {
  event.preventDefault();
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  const typed = new FormData(form);
  inTurn(async () => start(await optionsIn(typed)), 'refusal');
});
window.addEventListener('hashchange', () => inTurn(follow));
// Back and Forward may bring the page back from memory just as it was left, without running this script again.
window.addEventListener('pageshow', ({ persisted }) => persisted && refresh());
refresh();

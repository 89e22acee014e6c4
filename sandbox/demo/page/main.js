/** @import { Screen } from '../screen.js' */
import { html, render } from 'lit';
import { post } from './element.js';
import { Pane } from './pane.js';
import { screens } from './screens.js';
import { drawFoldedTabs, drawTab } from './tabs.js';

/** How many people have a tab, and a place side by side. The rest are in a menu. */
const IN_FRONT = 3;

const wide = matchMedia('(min-width: 1000px)');
/** @type {Map<string, Pane>} */
const panes = new Map();
/** The id of the person picked; nobody means side by side, where that fits. */
let picked = sessionStorage.getItem('picked') ?? '';
let restarting = false;
let slow = false;
let status = '';

/** @param {Pane | undefined} pane */
function pick(pane) {
  picked = pane?.screen.id ?? '';
  sessionStorage.setItem('picked', picked);
  draw();
}

async function restart() {
  restarting = true;
  status = 'Killing the bot’s process and starting another…';
  draw();
  const { problem } = await post('/restart');
  restarting = false;
  status = problem ?? 'The bot was killed and is back. Carry on: the old buttons still work.';
  draw();
}

function draw() {
  const all = [...panes.values()];
  const [front, rest] = [all.slice(0, IN_FRONT), all.slice(IN_FRONT)];
  const alone = panes.get(picked) ?? (wide.matches ? undefined : all[0]);
  for (const pane of all) pane.change({ hidden: alone ? pane !== alone : !front.includes(pane) });
  const tab = (/** @type {Pane} */ pane) => ({
    name: pane.screen.name,
    current: pane === alone,
    pinged: Boolean(pane.hidden) && pane.hasNewPing(),
    open: () => pick(pane),
  });
  const page = html`
    <header>
      <h1>Harbor Clash <small>Local demo, not Discord</small></h1>
      <nav aria-label="Play as">
        ${front.map(tab).map(drawTab)}
        ${drawFoldedTabs('Others', rest.map(tab))}
        ${wide.matches ? html`<button aria-pressed=${!alone} @click=${() => pick(undefined)}>Side by side</button>` : ''}
      </nav>
      <div class="faults">
        <button role="switch" aria-checked=${slow} title="Delays each of the bot’s calls by 50 to 800 ms"
          @click=${() => post('/network', { slow: !slow })}>Slow network</button>
        <button ?disabled=${restarting} @click=${restart}>Restart bot</button>
      </div>
    </header>
    <p role="status">${status}</p>
    <main @pointerup=${clearStatus}>${front}${rest.filter((pane) => pane === alone)}</main>`;
  render(page, document.body);
}

function clearStatus() {
  if (!restarting) status = '';
}

screens.addEventListener('message', ({ data }) => {
  /** @type {{ slow: boolean, changed: Screen[] }} */
  const news = JSON.parse(data);
  const { changed } = news;
  slow = news.slow;
  // A demo started afresh on the same port has other people in it.
  if (panes.size > 0 && !changed.every(({ id }) => panes.has(id))) location.reload();
  for (const screen of changed) {
    const pane = panes.get(screen.id) ?? new Pane(screen);
    pane.change({ screen });
    panes.set(screen.id, pane);
  }
  draw();
});
screens.addEventListener('error', () => {
  status = 'The demo has stopped. Start it again with npm run demo.';
  draw();
});
wide.addEventListener('change', draw);
// Keeps relative timestamps moving.
setInterval(draw, 1000);

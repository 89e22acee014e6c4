import { html } from 'lit';
import { live } from 'lit/directives/live.js';

/** @typedef {{ name: string, current: boolean, pinged: boolean, open: () => void }} Tab */

const DOT = html`<span class="ping" title="New ping"></span>`;

/** @param {Tab} tab */
export function drawTab({ name, current, pinged, open }) {
  return html`<button aria-pressed=${current} @click=${open}>${name}${pinged ? DOT : ''}</button>`;
}

/**
 * Tabs that a phone has no room for, folded into one menu.
 * @param {string} label
 * @param {Tab[]} tabs
 */
export function drawFoldedTabs(label, tabs) {
  if (tabs.length === 0) return '';
  const current = tabs.some((tab) => tab.current);
  const pick = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    tabs[target.selectedIndex - 1]?.open();
  const options = tabs.map(
    (tab) =>
      html`<option value=${tab.name} .selected=${live(tab.current)}>${tab.name}${tab.pinged ? ' 🔴' : ''}</option>`,
  );
  return html`
    <span class="folded ${current ? 'current' : ''}">
      <select aria-label=${label} @change=${pick}>
        <option hidden .selected=${live(!current)}>${label}</option>${options}
      </select>${tabs.some((tab) => tab.pinged) ? DOT : ''}
    </span>`;
}

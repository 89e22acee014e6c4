import { LitElement } from 'lit';

/** An element that the page's own stylesheet reaches into. */
export class PageElement extends LitElement {
  /** @override */
  createRenderRoot() {
    return this;
  }

  /** @param {Partial<this>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.requestUpdate();
  }
}

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<import('../actions.js').Outcome>}
 */
export async function post(path, body = {}) {
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  return fetch(path, request)
    .then((response) => response.json())
    .catch(() => ({ problem: 'The demo has stopped. Start it again with npm run demo.' }));
}

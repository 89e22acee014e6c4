/** @import { Outcome, PageAction } from '../actions.js' */
/** @import { Screen, ShownChannel } from '../screen.js' */
import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { CommandBox } from './command-box.js';
import { PageElement, post } from './element.js';
import { drawForm } from './form.js';
import { drawMessage } from './message.js';

/** One person's Discord window. */
export class Pane extends PageElement {
  channelId = '';
  problem = '';
  /** @type {Outcome['modal']} */
  modal;
  /** @type {Set<string>} */
  #seen = new Set();
  #box = new CommandBox((action) => this.#act(action));

  /** @param {Screen} screen */
  constructor(screen) {
    super();
    this.screen = screen;
  }

  /**
   * @param {ShownChannel[]} channels
   * @returns {boolean}
   */
  hasNewPing(channels = this.screen.channels) {
    return channels.some(({ name, messages }) =>
      messages.some(({ id, pingsMe }) => (pingsMe || name === 'DMs') && !this.#seen.has(id)),
    );
  }

  /** @returns {ShownChannel | undefined} */
  get #channel() {
    return this.screen.channels.find(({ id }) => id === this.channelId) ?? this.screen.channels[0];
  }

  /**
   * @param {PageAction} action
   * @returns {Promise<Outcome>}
   */
  async #act(action) {
    const answer = post(`/actions/${this.screen.id}/${this.#channel?.id}`, action);
    if (action.kind === 'autocomplete') return answer;
    const outcome = await answer;
    Object.assign(this, { problem: outcome.problem ?? '', modal: outcome.modal });
    this.requestUpdate();
    if (action.kind === 'command') this.#scrollToNewest();
    return outcome;
  }

  /** @param {import('./message.js').Place} place */
  async #open({ channel, message }) {
    this.channelId = channel;
    this.requestUpdate();
    await this.updateComplete;
    this.querySelector(`[data-id="${message}"]`)?.scrollIntoView({ block: 'center', behavior: 'smooth' });
  }

  #scrollToNewest() {
    this.querySelector('[role=log]')?.scrollTo({ top: 0 });
  }

  /** @override */
  updated() {
    if (this.hidden) return;
    const unseen = this.#channel?.messages.filter(({ id }) => !this.#seen.has(id)) ?? [];
    for (const { id } of unseen) this.#seen.add(id);
    if (unseen.some((message) => message.ephemeral || message.pingsMe)) this.#scrollToNewest();
  }

  /** @override */
  render() {
    const { screen } = this;
    const channel = this.#channel;
    if (!channel) return '';
    this.#box.commands = channel.commands;
    /** @type {import('./message.js').Window} */
    const window = {
      screen,
      act: (action) => this.#act(action),
      type: (line) => this.#box.type(line),
      open: (place) => this.#open(place),
    };
    const tab = (/** @type {ShownChannel} */ it) => html`
      <button aria-pressed=${it === channel} @click=${() => this.#open({ channel: it.id })}>
        ${it.name}${it !== channel && this.hasNewPing([it]) ? html`<span class="ping" title="New ping"></span>` : ''}
      </button>`;
    const closeForm = () => {
      this.modal = undefined;
      this.requestUpdate();
    };
    return html`
      <section aria-label=${screen.name}>
        <nav aria-label="Channels"><h2>${screen.name}</h2>${screen.channels.map(tab)}</nav>
        <div role="log">
          <discord-messages no-background>
            ${channel === screen.channels[0] ? drawWelcome(window) : ''}
            ${repeat(
              channel.messages,
              ({ id }) => id,
              (message) => drawMessage(message, window),
            )}
          </discord-messages>
        </div>
        <p role="alert">${this.problem}</p>
        ${this.#box}
        ${this.modal ? drawForm(this.modal, (fields) => this.#act({ kind: 'submit', fields }), closeForm) : ''}
      </section>`;
  }
}

/** @param {import('./message.js').Window} window */
function drawWelcome({ screen, type }) {
  const example = (/** @type {string} */ line) =>
    html`<button class="command" @click=${() => type(line)}>${line}</button>`;
  return html`
    <div class="welcome">
      <h3>You are ${screen.name}</h3>
      <p>This is the real bot, talking to a stand-in for Discord on your own computer. Each person sees only what
        Discord would show them.</p>
      <p>To start, send ${example('/challenge')} as one captain and accept it as the other.
        Type ${example('/')} for every command.</p>
    </div>`;
}

customElements.define('demo-pane', Pane);

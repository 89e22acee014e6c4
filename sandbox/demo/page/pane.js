/** @import { Outcome, PageAction } from '../actions.js' */
/** @import { Screen, ShownChannel } from '../screen.js' */
import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { CommandBox } from './command-box.js';
import { PageElement } from './element.js';
import { drawForm } from './form.js';
import { drawMessage } from './message.js';
import { perform } from './screens.js';
import { drawFoldedTabs, drawTab } from './tabs.js';

/**
 * In that language itself, with a region only where two share a language.
 * @param {string} locale
 */
function languageName(locale) {
  const code = locale.startsWith('zh') ? locale : new Intl.Locale(locale).language;
  return new Intl.DisplayNames(locale, { type: 'language' }).of(code);
}

/** One person's Discord window. */
export class Pane extends PageElement {
  problem = '';
  /** @type {Outcome['modal']} */
  modal;
  /** @type {Set<string>} */
  #seen = new Set();
  #unanswered = 0;
  #box = new CommandBox(
    (action) => this.#act(action),
    (problem) => this.#complain(problem),
  );

  /** @param {Screen} screen */
  constructor(screen) {
    super();
    this.screen = screen;
    this.channelId = sessionStorage.getItem(screen.id);
  }

  /**
   * @param {ShownChannel[]} channels
   * @returns {boolean}
   */
  hasNewPing(channels = this.screen.channels) {
    return channels.some(({ messages }) =>
      messages.some(({ id, notifies }) => notifies && !this.#seen.has(id)),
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
    const answer = perform(this.screen.id, this.#channel?.id ?? '', action);
    if (action.kind === 'autocomplete') return answer;
    this.#unanswered++;
    this.#complain('');
    const outcome = await answer;
    this.#unanswered--;
    // Outcomes come in any order, so an empty one must not take away another action's form or problem.
    this.problem = outcome.problem ?? this.problem;
    this.modal = outcome.modal ?? this.modal;
    this.requestUpdate();
    if (action.kind === 'command') this.#scrollToNewest();
    return outcome;
  }

  /** @param {import('./message.js').Place} place */
  async #open({ channel, message }) {
    if (!this.screen.channels.some(({ id }) => id === channel))
      return this.#complain('You cannot see that channel.');
    this.channelId = channel;
    sessionStorage.setItem(this.screen.id, channel);
    this.#complain('');
    await this.updateComplete;
    if (!message) return this.#scrollToNewest();
    const target = this.querySelector(`[data-id="${message}"]`);
    if (!target) return this.#complain('That message was deleted.');
    // Pictures that are still loading would push it out of view.
    await Promise.allSettled([...this.querySelectorAll('img')].map((it) => it.decode()));
    target.scrollIntoView({ block: 'center' });
    target.animate([{ background: '#5865f266' }, {}], 2000);
  }

  /** @param {string} problem */
  #complain(problem) {
    this.problem = problem;
    this.requestUpdate();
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

  #drawLanguages() {
    const { locale, locales } = this.screen;
    /** @param {{ target: HTMLSelectElement }} event */
    const pick = ({ target }) => {
      const picked = locales[target.selectedIndex];
      if (picked) this.#act({ kind: 'language', locale: picked });
    };
    const options = locales.map(
      (it) => html`<option value=${it} .selected=${it === locale}>${languageName(it)}</option>`,
    );
    return html`<select class="language" aria-label="Language" @change=${pick}>${options}</select>`;
  }

  /** @override */
  render() {
    const { screen } = this;
    const channel = this.#channel;
    if (!channel) return '';
    const parent = screen.channels.find(({ id }) => id === channel.parent);
    this.#box.change({ commands: (parent ?? channel).commands ?? [] });
    /** @type {import('./message.js').Window} */
    const window = {
      screen,
      channel: channel.id,
      mentions: {},
      act: (action) => this.#act(action),
      type: (line) => this.#box.type(line),
      open: (place) => this.#open(place),
    };
    const tab = (/** @type {ShownChannel} */ it) => ({
      name: it.name,
      current: it === channel,
      pinged: it !== channel && this.hasNewPing([it]),
      open: () => this.#open({ channel: it.id }),
    });
    const closeForm = () => {
      this.modal = undefined;
      this.requestUpdate();
    };
    return html`
      <section aria-label=${screen.name} lang=${screen.locale}>
        <h2>${screen.name}</h2>
        <nav aria-label="Channels">
          ${screen.channels
            .filter((it) => !it.parent)
            .map(tab)
            .map(drawTab)}
          ${drawFoldedTabs('Threads', screen.channels.filter((it) => it.parent).map(tab))}
          ${this.#drawLanguages()}
        </nav>
        <div role="log" aria-busy=${this.#unanswered > 0}>
          <discord-messages no-background>
            ${channel === screen.channels[0] ? drawWelcome(window) : ''}
            ${repeat(
              channel.messages,
              ({ id }) => id,
              (message) => drawMessage(message, window),
            )}
          </discord-messages>
        </div>
        ${channel.archived ? html`<p class="notice">This thread is archived.</p>` : ''}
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
      <p>To start, send ${example('/play')} as one captain, press Find opponent, and accept as the other.
        ${example('/challenge')} sets your own rules, and ${example('/')} lists every command.</p>
    </div>`;
}

customElements.define('demo-pane', Pane);

/** @import { Outcome, PageAction } from '../actions.js' */
/** @import { ShownCommand } from '../shown-commands.js' */
import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import { explain, readLine, suggest } from './command-line.js';
import { PageElement } from './element.js';

/** The slash-command box, with its list of suggestions. */
export class CommandBox extends PageElement {
  /** @type {ShownCommand[]} */
  commands = [];
  #text = '';
  #highlighted = -1;
  /** @type {NonNullable<Outcome['choices']>} */
  #choices = [];
  #act;
  #complain;

  /**
   * @param {(action: PageAction) => Promise<Outcome>} act
   * @param {(problem: string) => void} complain
   */
  constructor(act, complain) {
    super();
    this.#act = act;
    this.#complain = complain;
  }

  /** @param {string} text */
  async type(text) {
    this.#text = text.trimStart();
    this.#highlighted = -1;
    this.#choices = [];
    this.requestUpdate();
    if (text) this.querySelector('input')?.focus();
    const line = readLine(this.#text, this.commands);
    if (!line?.current?.autocomplete) return;
    const { command, options, current } = line;
    const { choices } = await this.#act({
      kind: 'autocomplete',
      name: command.name,
      options,
      focused: current.name,
    });
    if (this.#text !== text.trimStart()) return;
    this.#choices = choices ?? [];
    this.requestUpdate();
  }

  get #suggestions() {
    return suggest(this.#text, this.commands, this.#choices);
  }

  /** @param {SubmitEvent} event */
  async #send(event) {
    event.preventDefault();
    const text = this.#text;
    const line = readLine(text, this.commands);
    const suggestion = this.#suggestions[line ? this.#highlighted : Math.max(this.#highlighted, 0)];
    if (suggestion || !text) return this.type(suggestion?.text ?? '/');
    if (!line) return this.#complain(explain(text, this.commands));
    this.type('');
    const { problem } = await this.#act({ kind: 'command', name: line.command.name, options: line.options });
    if (problem && !this.#text) this.type(text);
  }

  /** @param {KeyboardEvent} event */
  #navigate(event) {
    const suggestions = this.#suggestions;
    const suggestion = suggestions[Math.max(this.#highlighted, 0)];
    if (event.key === 'Escape') this.type('');
    else if (event.key === 'Tab' && suggestion && suggestion.text !== this.#text) this.type(suggestion.text);
    else if (event.key === 'ArrowDown')
      this.#highlighted = Math.min(this.#highlighted + 1, suggestions.length - 1);
    else if (event.key === 'ArrowUp') this.#highlighted = Math.max(this.#highlighted - 1, -1);
    else return;
    event.preventDefault();
    this.requestUpdate();
  }

  /** @override */
  updated() {
    this.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }

  /** @override */
  render() {
    const suggestions = this.#suggestions.map(
      ({ label, detail, text }, index) => html`
        <li role="option" aria-selected=${index === this.#highlighted} @click=${() => this.type(text)}>
          ${label} <small>${detail}</small>
        </li>`,
    );
    const typed = (/** @type {{ target: HTMLInputElement }} */ { target }) => this.type(target.value);
    return html`
      <ul role="listbox" aria-label="Suggestions" tabindex="-1" ?hidden=${suggestions.length === 0}>
        ${suggestions}
      </ul>
      <form @submit=${this.#send}>
        <input aria-label="Command" placeholder=${this.commands.length > 0 ? 'Type / for commands' : 'No commands here: use the buttons'}
          autocomplete="off" autocapitalize="off"
          spellcheck="false" .value=${live(this.#text)} @input=${typed} @keydown=${this.#navigate}>
        <button class="primary">Send</button>
      </form>`;
  }
}

customElements.define('demo-command-box', CommandBox);

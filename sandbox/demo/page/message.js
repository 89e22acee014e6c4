/** @import { Button, Menu } from '../../checks/components.js' */
/** @import { Embed } from '../../checks/message-body.js' */
/** @import { PageAction } from '../actions.js' */
/** @import { Screen, ShownMessage } from '../screen.js' */
import { DiscordButton, DiscordMessage } from '@skyra/discord-components-core';
import { css, html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { linkedPlace, markdown, timestamp } from './markdown.js';

/** @typedef {{ channel: string, message?: string | undefined }} Place */

/**
 * The window that a message is drawn in.
 * @typedef {object} Window
 * @property {Screen} screen
 * @property {ShownMessage['mentions']} mentions
 * @property {(action: PageAction) => Promise<unknown>} act
 * @property {(line: string) => void} type Fills the command box.
 * @property {(place: Place) => void} open
 * @property {string} channel
 */

const BUTTON = 2;
const BUTTON_LOOKS = ['', 'primary', 'secondary', 'success', 'destructive', 'secondary'];

// The library is laid out for desktops. On a phone, five short buttons must share a row, as they do in Discord.
DiscordButton.elementStyles.push(
  css`:host > *:first-child { box-sizing: border-box; min-width: 52px; padding: 2px 12px; margin-right: 6px; }`,
);
DiscordMessage.elementStyles.push(
  css`.discord-message-content { min-width: 0; } .discord-author-avatar { margin-right: 12px; }`,
);

/**
 * @param {ShownMessage} message
 * @param {Window} pane
 */
export function drawMessage(message, pane) {
  const { id, embeds, rows, mentions } = message;
  const window = { ...pane, mentions };
  const thread = window.screen.channels.find((it) => it.id === id);
  const inEmbed = embeds.flatMap(({ image, thumbnail }) => [image?.url, thumbnail?.url]);
  const loose = message.files.filter(({ name }) => !inEmbed.includes(`attachment://${name}`));
  const controls = rows.map(
    ({ components }) => html`
      <discord-action-row slot="components">
        ${components.map((it) => (it.type === BUTTON ? drawButton(it, id, window) : drawMenu(it, id, window)))}
      </discord-action-row>`,
  );
  const content = message.loading ? `${window.screen.botName} is thinking…` : message.content;
  return html`
    <discord-message role="article" data-id=${id} bot author=${window.screen.botName} avatar="/avatar.svg"
      .timestamp=${timestamp(message.postedAt / 1000, window.screen.locale, 't')} ?ephemeral=${message.ephemeral} ?edited=${message.edited}
      ?highlight=${message.pingsMe} .dismissMessageClicked=${() => window.act({ kind: 'dismiss', message: id })}>
      ${drawCause(message, window)}
      <span class="prose">${markdown(content, window)}</span>
      <div slot="attachments">${loose.map(drawFile)}</div>
      ${embeds.map((embed) => drawEmbed(embed, message, window))}
      ${controls}
      ${thread ? html`<button slot="components" class="thread" @click=${() => window.open({ channel: id })}>${thread.name} ›</button>` : ''}
    </discord-message>`;
}

/**
 * The line above a message: what it replies to, or the command that it answers.
 * @param {ShownMessage} message
 * @param {Window} window
 */
function drawCause({ repliesTo, used }, window) {
  const line = (/** @type {unknown} */ text) => html`<small slot="reply" class="cause">${text}</small>`;
  if (repliesTo === 'deleted') return line(html`<em>Original message was deleted</em>`);
  if (repliesTo === 'hidden') return line(html`<em>Message could not be loaded</em>`);
  if (!repliesTo) return used ? line(html`${used.by} used <span class="mention">${used.command}</span>`) : '';
  const { id, content, mentions } = repliesTo;
  const preview = content
    ? markdown(content.replace(/^(#{1,3}|-#|>) /gm, '').replaceAll('\n', ' '), { ...window, mentions })
    : html`<em>Click to see attachment</em>`;
  return line(html`
    <button title="Jump to the message" @click=${() => window.open({ channel: window.channel, message: id })}>
      <span inert><b>${window.screen.botName}</b> ${preview}</span>
    </button>`);
}

/** @param {ShownMessage['files'][number]} file */
function drawFile({ name, description, url }) {
  return /\.(png|gif|jpe?g|webp)$/.test(name)
    ? html`<a href=${url} target="_blank"><img src=${url} alt=${description}></a>`
    : html`<a href=${url} download=${name}>${name}</a>`;
}

/**
 * @param {Embed} embed
 * @param {ShownMessage} message
 * @param {Window} window
 */
function drawEmbed(
  { color, title, author, description, fields, image, thumbnail, footer },
  { files },
  window,
) {
  const fileAt = (/** @type {Embed['image']} */ picture) =>
    files.find(({ name }) => picture?.url === `attachment://${name}`);
  const picture = fileAt(image);
  const prose = (/** @type {string} */ text) => html`<span class="prose">${markdown(text, window)}</span>`;
  const drawnFields = fields?.map(
    ({ name, value, inline }) =>
      html`<div class=${inline ? 'inline' : ''}><b>${prose(name)}</b><br>${prose(value)}</div>`,
  );
  return html`
    <discord-embed slot="embeds" .color=${color ? `#${color.toString(16).padStart(6, '0')}` : undefined}
      .authorName=${author?.name} .thumbnail=${fileAt(thumbnail)?.url}>
      ${title ? html`<h4 slot="description">${prose(title)}</h4>` : ''}
      ${description ? html`<discord-embed-description slot="description">${prose(description)}</discord-embed-description>` : ''}
      <div slot="fields" class="fields">${drawnFields}${picture ? html`<div>${drawFile(picture)}</div>` : ''}</div>
      ${footer ? html`<discord-embed-footer slot="footer">${footer.text}</discord-embed-footer>` : ''}
    </discord-embed>`;
}

/**
 * @param {Button} button
 * @param {string} message
 * @param {Window} window
 */
function drawButton(
  { style, label, emoji, custom_id: customId, url = '', disabled = false },
  message,
  { act, open },
) {
  const place = linkedPlace(url);
  const press = () => {
    if (disabled) return;
    if (customId) act({ kind: 'press', message, customId });
    else if (place) open(place);
  };
  return html`
    <discord-button .type=${BUTTON_LOOKS[style]} .url=${place ? '' : url} ?disabled=${disabled} aria-disabled=${disabled}
      @click=${press}>${emoji?.name} ${label}</discord-button>`;
}

/**
 * The library's menu is only a picture of one, so this is the browser's own.
 * @param {Menu} menu
 * @param {string} message
 * @param {Window} window
 */
function drawMenu(menu, message, { act }) {
  const { custom_id: customId, placeholder = 'Make a selection', options, disabled } = menu;
  const multiple = menu.max_values > 1;
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const send = async (event) => {
    event.preventDefault();
    const form = event.target;
    await act({ kind: 'select', message, customId, values: [...new FormData(form).values()].map(String) });
    form.reset();
  };
  const picked = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    multiple || target.form?.requestSubmit();
  const drawn = options.map(
    ({ value, label, emoji, description, default: selected }) =>
      html`<option value=${value} ?selected=${selected}>${[emoji?.name, label, description && `(${description})`].filter(Boolean).join(' ')}</option>`,
  );
  // Keyed, so that an edited menu forgets what was picked in the old one.
  return keyed(
    JSON.stringify(menu),
    html`
      <form class="menu" @submit=${send}>
        <select name="values" aria-label=${placeholder} ?disabled=${disabled} ?multiple=${multiple} @change=${picked}>
          ${multiple ? '' : html`<option hidden>${placeholder}</option>`}${drawn}
        </select>
        ${multiple ? html`<button ?disabled=${disabled}>Select</button>` : ''}
      </form>`,
  );
}

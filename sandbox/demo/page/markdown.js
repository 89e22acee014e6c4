/** @import { Place, Window } from './message.js' */
import { html } from 'lit';

/** @typedef {(groups: string[], inner: (text?: string) => unknown, window: Window) => unknown} Draw */

/**
 * Discord's markdown, first match first. Text only ever fills a template's holes, so it cannot become HTML.
 * @type {[RegExp, Draw][]}
 */
const RULES = [
  [/\\([^\p{L}\p{N}\s])/uy, ([character]) => character],
  [/```(?:\w*\n)?(.+?)\n?```\n?/sy, ([code]) => html`<pre>${code}</pre>`],
  [/(``?)(.+?)\1/sy, ([, code]) => html`<code>${code}</code>`],
  [
    /^(#{1,3}) (.+)\n?/my,
    ([marks, text], inner) => html`<discord-header level=${marks?.length}>${inner(text)}</discord-header>`,
  ],
  [/^-# (.+)\n?/my, ([text], inner) => html`<small class="subtext">${inner(text)}</small>`],
  [/^> (.*)\n?/my, ([text], inner) => html`<discord-quote>${inner(text)}</discord-quote>`],
  [/^[-*] (.+)\n?/my, ([text], inner) => html`<span class="bullet">${inner(text)}</span>`],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, ([text], inner) => html`<strong>${inner(text)}</strong>`],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, ([text], inner) => html`<u>${inner(text)}</u>`],
  [/\*(?!\s)((?:\\.|[^\\*])+)\*/sy, ([text], inner) => html`<em>${inner(text)}</em>`],
  [/\b_((?:\\.|[^\\_])+)_\b/sy, ([text], inner) => html`<em>${inner(text)}</em>`],
  [/~~(.+?)~~/sy, ([text], inner) => html`<s>${inner(text)}</s>`],
  [/\|\|(.+?)\|\|/sy, ([text], inner) => html`<discord-spoiler>${inner(text)}</discord-spoiler>`],
  [
    /<@!?(\d+)>/y,
    ([id = ''], _, { mentions }) =>
      html`<span class="mention">${mentions[id] ? `@${mentions[id]}` : `<@${id}>`}</span>`,
  ],
  // The demo has no custom emoji, and shows each as Discord shows one that it cannot load.
  [/<a?(:\w+:)\d+>/y, ([name]) => html`<span>${name}</span>`],
  [/<#(\d+)>/y, ([channel = ''], _, window) => drawPlace({ channel }, window)],
  [
    /<\/([^:>]+):\d+>/y,
    ([name], _, { type }) =>
      html`<button class="command" @click=${() => type(`/${name} `)}>/${name}</button>`,
  ],
  [
    /<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y,
    ([seconds, style], _, { screen }) =>
      html`<discord-time>${timestamp(Number(seconds), screen.locale, style)}</discord-time>`,
  ],
  [
    /\[([^\]]+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y,
    ([text, url = ''], inner, window) => drawLink(url, inner(text), window),
  ],
  [/<?(https?:\/\/[^\s<>]*[^\s<>.,:;)])>?/y, ([url = ''], _, window) => drawLink(url, undefined, window)],
];

/**
 * @param {string} text
 * @param {Window} window
 * @returns {unknown[]}
 */
export function markdown(text, window) {
  const parts = [];
  let plainFrom = 0;
  for (let at = 0; at < text.length; at++) {
    for (const [pattern, draw] of RULES) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      parts.push(
        text.slice(plainFrom, at),
        draw(match.slice(1), (inner = '') => markdown(inner, window), window),
      );
      plainFrom = at + match[0].length;
      at = plainFrom - 1;
      break;
    }
  }
  return [...parts, text.slice(plainFrom)];
}

/**
 * @param {string} url
 * @returns {Place | undefined} Where a link into Discord leads, which here is a place on the page.
 */
export function linkedPlace(url) {
  const [, channel, message] = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?/.exec(url) ?? [];
  return channel ? { channel, message } : undefined;
}

/**
 * @param {string} url
 * @param {unknown} label
 * @param {Window} window
 */
function drawLink(url, label, window) {
  const place = linkedPlace(url);
  if (place) return drawPlace(place, window, label);
  return html`<a href=${url} target="_blank" rel="noreferrer">${label ?? url}</a>`;
}

/**
 * @param {Place} place
 * @param {Window} window
 * @param {unknown} [label]
 */
function drawPlace(place, { screen, open }, label) {
  const channel = screen.channels.find(({ id }) => id === place.channel);
  const name = `${channel?.name ?? 'No Access'}${place.message ? ' › 💬' : ''}`;
  return html`<button class="command" @click=${() => open(place)}>${label ?? name}</button>`;
}

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  t: { timeStyle: 'short' },
  T: { timeStyle: 'medium' },
  d: { dateStyle: 'short' },
  D: { dateStyle: 'long' },
  f: { dateStyle: 'long', timeStyle: 'short' },
  F: { dateStyle: 'full', timeStyle: 'short' },
  s: { dateStyle: 'short', timeStyle: 'short' },
  S: { dateStyle: 'short', timeStyle: 'medium' },
};

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
];

/**
 * @param {number} seconds
 * @param {string} locale
 * @param {string} style
 * @returns {string}
 */
export function timestamp(seconds, locale, style = 'f') {
  if (style !== 'R') return new Date(seconds * 1000).toLocaleString(locale, STYLES[style]);
  const ahead = seconds - Date.now() / 1000;
  const [unit, length] = UNITS.find(([, size]) => Math.abs(ahead) >= size) ?? ['second', 1];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(ahead / length), unit);
}

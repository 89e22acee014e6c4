import { IntlMessageFormat } from 'intl-messageformat';
import { ENGLISH, languageFor, readCatalogue } from './catalogue.js';
import type { Arguments } from './generated/arguments.js';

type Key = keyof Arguments;

/** The keys of messages that take no arguments. */
export type PlainKey = { [K in Key]: Arguments[K] extends [] ? K : never }[Key];

/** Says things in one language. The keys and their arguments are typed from `en.json` at build time. */
export interface Words {
  <K extends Key>(key: K, ...values: Arguments[K]): string;
  readonly language: string;
  /** As in `A, B, C`. */
  list(items: readonly string[]): string;
  /** As in `A, B and C`. */
  and(items: readonly string[]): string;
}

const loaded = new Map<string, Words>();

export function wordsIn(locale: string | null): Words {
  const language = languageFor(locale);
  const words = loaded.get(language) ?? load(language);
  loaded.set(language, words);
  return words;
}

function load(language: string): Words {
  const messages = readCatalogue(language);
  const formats = new Map<string, IntlMessageFormat>();
  const say = <K extends Key>(key: K, ...values: Arguments[K]): string => {
    const message = messages[key];
    // Translation tools save a message that is still to do as an empty one.
    if (!message && language !== ENGLISH) return wordsIn(ENGLISH)(key, ...values);
    // Discord's own markup, such as `<t:…>`, would be taken for tags.
    const format =
      formats.get(key) ?? new IntlMessageFormat(message ?? key, language, {}, { ignoreTag: true });
    formats.set(key, format);
    return String(format.format(values[0]));
  };
  const commas = new Intl.ListFormat(language, { type: 'conjunction', style: 'narrow' });
  const conjunction = new Intl.ListFormat(language === ENGLISH ? 'en-GB' : language);
  return Object.assign(say, {
    language,
    list: (items: readonly string[]): string => commas.format(items),
    and: (items: readonly string[]): string => conjunction.format(items),
  });
}

import type { IntlMessageFormat } from 'intl-messageformat';
import { ENGLISH, languageFor, readCatalogue } from './catalogue.js';
import type { Arguments } from './generated/arguments.js';
import { compile } from './message.js';

type Key = keyof Arguments;

/** The keys of messages that take no arguments. */
export type PlainKey = { [K in Key]: Arguments[K] extends [] ? K : never }[Key];

/** The last parts of the plain keys in a group, such as `fire` for `button.fire`. */
export type KeyIn<Group extends string, K = PlainKey> = K extends `${Group}.${infer Name}` ? Name : never;

/** Says things in one language. The keys and their arguments are typed from `en.json` at build time. */
export interface Words {
  <K extends Key>(key: K, ...values: Arguments[K]): string;
  readonly language: string;
  /** As in `A, B, C`. */
  list(items: readonly string[]): string;
  /** As in `A, B and C`. */
  and(items: readonly string[]): string;
  /** The language. JSON would otherwise leave words out of a key that is made from data which holds them. */
  toJSON(): string;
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
    if (!message && language !== ENGLISH) return wordsIn(ENGLISH)(key, ...values);
    const format = formats.get(key) ?? compile(message ?? key, language);
    formats.set(key, format);
    return String(format.format(values[0]));
  };
  const commas = new Intl.ListFormat(language, { type: 'conjunction', style: 'narrow' });
  const conjunction = new Intl.ListFormat(language === ENGLISH ? 'en-GB' : language);
  return Object.assign(say, {
    language,
    toJSON: (): string => language,
    list: (items: readonly string[]): string => commas.format(items),
    and: (items: readonly string[]): string => conjunction.format(items),
  });
}

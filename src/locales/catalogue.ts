import { readdirSync, readFileSync } from 'node:fs';
import { z } from 'zod';

export const ENGLISH = 'en';

const FOLDER = new URL('.', import.meta.url);

/** Each is named by Discord's code for it, and is one JSON file in this folder. */
export const LANGUAGES: readonly string[] = readdirSync(FOLDER).flatMap(
  (file) => /^(.+)\.json$/.exec(file)?.[1] ?? [],
);

/** ICU messages by key. */
export function readCatalogue(language: string): Record<string, string> {
  const text = readFileSync(new URL(`${language}.json`, FOLDER), 'utf8');
  return z.record(z.string(), z.string()).parse(JSON.parse(text));
}

/** The language that serves one of Discord's locales. */
export function languageFor(locale: string | null): string {
  const wanted = locale === 'es-419' ? 'es-ES' : locale;
  return LANGUAGES.find((language) => language === wanted) ?? ENGLISH;
}

/** The messages that describe commands and their choices, which Discord wants in every language at once. */
const FOR_COMMANDS = /^(command|option|choice|mode|level|pace|weapon)\./;
let commandTexts: [language: string, messages: Map<string, string>][] | undefined;

/** By locale. Only these few messages of each language are kept, until someone reads in it. */
export function translationsOf(key: string): Record<string, string> {
  commandTexts ??= LANGUAGES.filter((language) => language !== ENGLISH).map((language) => [
    language,
    new Map(
      Object.entries(readCatalogue(language)).filter(([each, text]) => text && FOR_COMMANDS.test(each)),
    ),
  ]);
  const texts = commandTexts.map(([language, messages]) => [language, messages.get(key)]);
  return Object.fromEntries(texts.filter(([, text]) => text));
}

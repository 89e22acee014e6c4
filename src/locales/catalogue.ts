import { fileURLToPath } from 'node:url';
import { ENGLISH, listCatalogues, type Messages, readSource, readTranslation } from './files.js';
import { FOR_COMMANDS } from './message.js';
import { closestTag, readTag } from './tags.js';

export { ENGLISH };

const FOLDER = fileURLToPath(new URL('.', import.meta.url));
const { files, faults: misnamed } = listCatalogues(FOLDER);

/** Each is a language tag, and is one JSON file in this folder. */
export const LANGUAGES: readonly string[] = [...files.keys()].sort();

let source: Messages | undefined;

function read(language: string): { messages: Messages; faults: string[] } {
  source ??= readSource(FOLDER);
  const file = files.get(language);
  return file && language !== ENGLISH
    ? readTranslation(FOLDER, file, source)
    : { messages: source, faults: [] };
}

/** A language's messages, without any that are broken. */
export function readCatalogue(language: string): Messages {
  return read(language).messages;
}

const served = new Map(LANGUAGES.map((language) => [language, language]));

/** The language that serves one of Discord's locales. */
export function languageFor(locale: string | null): string {
  if (locale === null) return ENGLISH;
  const language = served.get(locale) ?? closestTag(readTag(locale) ?? ENGLISH, LANGUAGES) ?? ENGLISH;
  served.set(locale, language);
  return language;
}

interface Survey {
  readonly commandTexts: ReadonlyMap<string, string>;
  readonly faults: readonly string[];
}

const surveys = new Map<string, Survey>();

/** Only the few messages for commands are kept of each language, until someone reads in it. */
function survey(language: string): Survey {
  const known = surveys.get(language);
  if (known) return known;
  const { messages, faults } = read(language);
  const commandTexts = new Map(Object.entries(messages).filter(([key]) => FOR_COMMANDS.test(key)));
  surveys.set(language, { commandTexts, faults });
  return { commandTexts, faults };
}

/** A language's text for a command, an option or a choice, if it has one. */
export function commandText(language: string, key: string): string | undefined {
  return survey(language).commandTexts.get(key);
}

/** Every file and message that is left out, with the reason. */
export function catalogueFaults(): string[] {
  return [...misnamed, ...LANGUAGES.flatMap((language) => survey(language).faults)];
}

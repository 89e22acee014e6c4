import { ENGLISH, LANGUAGES } from '../../../locales/catalogue.js';
import { closestTag, partsOf, readTag } from '../../../locales/tags.js';
import type { Words } from '../../../locales/words.js';
import type { Context } from '../../answering/context.js';
import { MAX_SUGGESTIONS } from '../../answering/which-match.js';
import { bestMatching, exactlyMatching, fold, matching, partsOfLabel } from '../../parts/look-up.js';
import { languageName } from '../../parts/names.js';
import { dotted } from '../../parts/text.js';

const AUTO = 'auto';

/** A language's names with its region and without, and with its script if that tells it from another. */
function namesOf(language: string, readers: readonly string[]): string[] {
  const { language: base, script } = new Intl.Locale(language).maximize();
  const isShared = LANGUAGES.some((other) => other !== language && other.startsWith(`${base}-`));
  const tags = [language, base, ...(isShared ? [`${base}-${script}`] : [])];
  return readers.flatMap((reader) => tags.map((tag) => languageName(tag, reader)));
}

function searchable(t: Words, language: string): string[] {
  return [language, ...namesOf(language, [language, ENGLISH, t.language])];
}

let everyName: Map<string, string[]> | undefined;

/** The languages of which the text is a tag, a country's code such as `JP`, or a name in any of our languages. */
function languagesCalled(t: Words, text: string): string[] {
  everyName ??= new Map(
    LANGUAGES.map((each) => [each, [partsOf(each)[2] ?? each, ...namesOf(each, LANGUAGES)]]),
  );
  const tag = readTag(fold(text).replaceAll(' ', '-'));
  const tagged = tag && closestTag(tag, LANGUAGES);
  const named = exactlyMatching(LANGUAGES, text, (each) => everyName?.get(each) ?? []);
  // A name that two languages share, such as 中文, means the reader's own.
  return [
    ...new Set([...(tagged ? [tagged] : []), ...named.filter((each) => each === t.language), ...named]),
  ];
}

/** Reads `auto`, a tag such as `pt-BR` or `zh_Hant`, or a language's name. Undefined if it is none of them. */
export function readLanguage(t: Words, typed: string): string | null | undefined {
  const text = fold(partsOfLabel(typed)[0]);
  if (text === fold(AUTO) || text === fold(t('language.auto'))) return null;
  const [called] = languagesCalled(t, text);
  // One or two letters are part of too many names to mean any.
  if (called || /^[A-Z]{0,2}$/.test(text)) return called;
  const words = text.match(/\p{L}{4,}/gu) ?? [];
  return (
    bestMatching(LANGUAGES, text.replace(/[()]/g, ' '), (each) => searchable(t, each))[0] ??
    // One word of `Español (México)` or `Bahasa Indonesia` is enough.
    words.flatMap((word) => languagesCalled(t, word))[0]
  );
}

export function unknownLanguage(t: Words): string {
  return t('language.unknown', { codes: [AUTO, ...LANGUAGES].map((code) => `\`${code}\``).join(' ') });
}

export function suggestLanguages({ t, reply }: Context, typed: string): Promise<void> {
  const found = new Set([
    ...languagesCalled(t, typed),
    ...matching(LANGUAGES, typed, (each) => searchable(t, each)),
  ]);
  const choices = [...found].map((value) => ({ name: dotted(languageName(value), value), value }));
  const automatic = { name: t('language.auto'), value: AUTO };
  const auto = matching([automatic], typed, ({ name, value }) => `${name} ${value}`);
  return reply.suggest([...auto, ...choices].slice(0, MAX_SUGGESTIONS));
}

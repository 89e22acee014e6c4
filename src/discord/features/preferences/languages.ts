import { ENGLISH, LANGUAGES, languageFor } from '../../../locales/catalogue.js';
import type { Words } from '../../../locales/words.js';
import type { Context } from '../../answering/context.js';
import { MAX_SUGGESTIONS, matching } from '../../answering/which-match.js';
import { languageName } from '../../parts/languages.js';
import { dotted } from '../../parts/text.js';

const AUTO = 'auto';

function searchable(t: Words, language: string): string {
  return dotted(
    language,
    languageName(language),
    languageName(language, ENGLISH),
    languageName(language, t.language),
  );
}

/** Reads `auto`, a locale code such as `pt-BR` or `en_US`, or a language's name. Undefined if it is none of them. */
export function readLanguage(t: Words, typed: string): string | null | undefined {
  const text = typed.normalize('NFKC').trim().toLowerCase().replace('_', '-');
  if (text === AUTO || text === t('language.auto').toLowerCase()) return null;
  const coded =
    LANGUAGES.find((each) => each.toLowerCase() === text) ??
    LANGUAGES.find((each) => each.split('-')[0] === text.split('-')[0]);
  if (coded) return languageFor(coded);
  return text.length > 2 ? matching(LANGUAGES, text, (each) => searchable(t, each))[0] : undefined;
}

export function unknownLanguage(t: Words): string {
  return t('language.unknown', { codes: [AUTO, ...LANGUAGES].map((code) => `\`${code}\``).join(' ') });
}

export function suggestLanguages({ t, reply }: Context, typed: string): Promise<void> {
  const found = matching(LANGUAGES, typed, (each) => searchable(t, each));
  const choices = found.map((value) => ({ name: dotted(languageName(value), value), value }));
  const auto = matching(
    [{ name: t('language.auto'), value: AUTO }],
    typed,
    ({ name, value }) => `${name} ${value}`,
  );
  return reply.suggest([...auto, ...choices].slice(0, MAX_SUGGESTIONS));
}

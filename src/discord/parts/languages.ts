import type { Words } from '../../locales/words.js';

/** A language's name, written in `inLanguage`. By default that is the language itself. */
export function languageName(language: string, inLanguage = language): string {
  return new Intl.DisplayNames(inLanguage, { type: 'language' }).of(language) ?? language;
}

export function describeLanguage(t: Words, language: string | null): string {
  return language === null ? t('language.auto') : languageName(language);
}

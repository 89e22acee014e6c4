import { IntlMessageFormat } from 'intl-messageformat';
import { describe, expect, it } from 'vitest';
import {
  catalogueFaults,
  ENGLISH,
  LANGUAGES,
  languageFor,
  readCatalogue,
} from '../../src/locales/catalogue.js';
import { listCatalogues } from '../../src/locales/files.js';
import { argumentsOf, compile, faultIn } from '../../src/locales/message.js';
import { UNTRANSLATED } from './untranslated.js';

const FILES = listCatalogues('src/locales').files;
const english = readCatalogue(ENGLISH);
const LABELS = Object.keys(english).filter((key) => key.startsWith('button.'));

const partsOf = (message: string) => {
  const within = (element) => [
    element,
    ...Object.values(element.options ?? {}).flatMap(({ value }) => value.flatMap(within)),
  ];
  return new IntlMessageFormat(message, ENGLISH, {}, { ignoreTag: true }).getAst().flatMap(within);
};
const commandsIn = (message: string) => (message.match(/`\/?[a-z]+/g) ?? []).sort();

function faultsOf(language: string, messages: Record<string, string>, key: string): string[] {
  const [message, source] = [messages[key], english[key]];
  const wanted = argumentsOf(source);
  const rules = new Intl.PluralRules(language);
  const forms = new Set(Array.from({ length: 200 }, (_, count) => rules.select(count)));
  const format = (text: string, count: number) => {
    const values = [...wanted].map(([name, type]) => [name, type === 'number' ? count : 'Ann']);
    return String(compile(text, language).format(Object.fromEntries(values)));
  };
  const isSound = !faultIn(key, message, source);
  const formatted = isSound ? [0, 1, 2, 5, 21, 676].map((count) => format(message, count)) : [];
  const named = LABELS.filter((label) => source.includes(`**${english[label]}**`));
  return [
    faultIn(key, message, source),
    ...partsOf(message)
      .filter(({ pluralType }) => pluralType)
      .flatMap(({ options }) =>
        [...forms].filter(
          (form) => !options[form] && !(form === 'one' && options['=1'] && rules.select(21) !== 'one'),
        ),
      )
      .map((form) => `lacks the plural form "${form}"`),
    formatted.some((text) => /[{}]/.test(text)) && 'shows a brace',
    isSound && format(source, 47).includes('47') && !format(message, 47).includes('47') && 'drops its number',
    message.split('**').length % 2 === 0 && 'leaves bold open',
    commandsIn(message).join() !== commandsIn(source).join() && 'names other commands or options',
    ...named.map(
      (label) =>
        !message.includes(`**${messages[label] ?? english[label]}**`) &&
        `does not name ${label} as it is labelled`,
    ),
  ].flatMap((fault) => (fault ? `${FILES.get(language)}: ${key} ${fault}` : []));
}

it('has no file or message that the bot would leave out', () => {
  expect(catalogueFaults()).toEqual([]);
});

describe.each(LANGUAGES)('in %s', (language) => {
  const messages = readCatalogue(language);

  it('has every message', () => {
    expect(Object.keys(english).filter((key) => !messages[key] && !UNTRANSLATED.includes(key))).toEqual([]);
  });

  it('formats each with its arguments and plural forms, within the limits', () => {
    const keys = Object.keys(messages);
    expect(keys.flatMap((key) => faultsOf(language, messages, key))).toEqual([]);
  });
});

it('finds each kind of fault', () => {
  const planted = (language, key, message) => faultsOf(language, { ...english, [key]: message }, key).join();
  expect(planted('en', 'card.ready', '{who} is ready')).toContain('en.json: card.ready has {who}');
  expect(planted('en', 'ranks.shots', '{shots, plural, other {# shots}}')).toContain('"one"');
  expect(planted('ja', 'ranks.shots', '{shots, plural, other {shots}}')).toContain('drops its number');
  expect(planted('en', 'tournament.none', 'Try `/duel`.')).toContain('other commands');
  expect(planted('en', 'own.frozen', 'Press **Reload**.')).toContain('button.refresh');
});

it('serves Latin America in Spanish, and any locale that it lacks in English', () => {
  expect(['es-419', 'en-GB', 'fi', null].map(languageFor)).toEqual([
    LANGUAGES.find((each) => each === 'es-ES') ?? 'en',
    'en',
    'en',
    'en',
  ]);
});

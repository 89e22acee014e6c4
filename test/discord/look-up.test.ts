import { expect, it } from 'vitest';
import { readZone } from '../../src/discord/features/admin/zones.js';
import { readLanguage } from '../../src/discord/features/preferences/languages.js';
import { bestMatching, matching } from '../../src/discord/parts/look-up.js';
import { vocabularyOf } from '../../src/discord/parts/vocabulary.js';
import { parseOrder, parsePlacement } from '../../src/game/notation.js';
import { PRESETS } from '../../src/game/rules.js';
import { wordsIn } from '../../src/locales/words.js';

it.each([
  ['istanbul', 'İstanbul Kupası'],
  ['KUPASI', 'İstanbul Kupası'],
  ['strasse', 'Große Straße'],
  ['lodz', 'Łódź'],
  ['tromso', 'Tromsø'],
  ['da nang', 'Đà Nẵng'],
  ['елка', 'Ёлка'],
  ['ｃｕｐ', 'Cup'],
])('finds %s in %s', (typed, name) => {
  expect(matching(['Other', name], typed, String)).toEqual([name]);
});

it('prefers a whole name, then a whole word, then the start of one', () => {
  const names = ['Joanna', 'Anna', 'Ann Cup', 'Ann'];
  expect(matching(names, 'ann', String)).toEqual(names.toReversed());
  expect(bestMatching(names.slice(0, 3), 'ann', String)).toEqual(['Ann Cup']);
});

it.each([
  [
    'zh-TW',
    [
      'zh-Hant',
      'zh_HK',
      'zh-Hant-CN',
      '繁體中文',
      '繁体中文',
      'Traditional Chinese',
      'Chinese (Traditional)',
      'tw',
    ],
  ],
  ['zh-CN', ['zh', 'zh-Hans', 'zh-SG', '简体中文', '中文']],
  ['es-ES', ['es-419', 'espanol', 'Español (México)']],
  ['pt-BR', ['pt', 'pt_PT', 'Português do Brasil']],
  ['de', ['deu', 'de_DE.UTF-8', 'allemand', 'germ']],
  ['tr', ['TÜRKÇE', 'turkce']],
  ['id', ['Bahasa Indonesia']],
  ['en', ['en-GB', '英語', 'English, UK']],
  [undefined, ['klingon', 'x', '', ',']],
])('reads the language %s', (language, spellings) => {
  for (const typed of spellings) expect(readLanguage(wordsIn(null), typed), typed).toBe(language);
});

it('reads a zone whatever its case and accents', () => {
  expect(['ıstanbul', 'EUROPE/İSTANBUL', 'america/new york'].map(readZone)).toEqual([
    'Europe/Istanbul',
    'Europe/Istanbul',
    'America/New_York',
  ]);
});

it.each(
  Object.entries({
    en: ['Ａ２～Ａ４', 'A2〜A4', 'A2 -> A4', 'A2→A4', 'A2…A4', 'A2 through A4'],
    de: ['A2 bis A4', 'von A2 nach A4'],
    'es-ES': ['de A2 a A4', 'desde a2 hasta a4'],
    fr: ['de A2 à A4', 'A2 jusqu’à A4'],
    id: ['dari A2 sampai A4'],
    it: ['da A2 a A4'],
    ja: ['A2からA4まで'],
    ko: ['A2에서 A4까지'],
    nl: ['van A2 t/m A4'],
    pl: ['od A2 do A4'],
    'pt-BR': ['de A2 até A4'],
    ru: ['от А2 до А4', 'с A2 по A4'],
    tr: ["A2'den A4'e kadar"],
    uk: ['від A2 до A4'],
    vi: ['từ A2 đến A4'],
    'zh-CN': ['从A2到A4'],
    'zh-TW': ['從A2至A4'],
  }),
)('reads a range in %s, and still reads the column A', (language, spellings) => {
  const vocabulary = vocabularyOf(wordsIn(language));
  for (const typed of spellings)
    expect(parsePlacement(typed, PRESETS.classic, [], vocabulary), typed).toMatchObject({
      value: [{ x: 0, y: 1, length: 3, direction: 'V' }],
    });
  expect(parseOrder('5 a', PRESETS.classic, vocabulary)).toMatchObject({
    value: { cells: [{ x: 0, y: 4 }] },
  });
});

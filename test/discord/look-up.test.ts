import { expect, it } from 'vitest';
import { gazetteer } from '../../src/discord/features/admin/gazetteer.js';
import { readZones } from '../../src/discord/features/admin/zones.js';
import { readLanguage } from '../../src/discord/features/preferences/languages.js';
import { bestMatching, fold, matching } from '../../src/discord/parts/look-up.js';
import { vocabularyOf } from '../../src/discord/parts/vocabulary.js';
import { parseOrder, parsePlacement } from '../../src/game/notation.js';
import { PRESETS } from '../../src/game/rules.js';
import { LANGUAGES } from '../../src/locales/catalogue.js';
import { wordsIn } from '../../src/locales/words.js';
import { knownZone } from '../../src/service/local-time.js';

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

const zonesOf = (typed: string) => readZones(typed, new Date('2027-01-01'));

it.each([
  [['Europe/Istanbul'], ['ıstanbul', 'EUROPE/İSTANBUL', 'Turkey', 'Türkiye']],
  [['America/New_York'], ['america/new york', 'Washington', 'America/New_York · 01:59']],
  [['Asia/Kolkata'], ['Mumbai', 'Bangalore', 'インド', 'Mumbai · Asia/Kolkata · 17:30']],
  [['America/Los_Angeles'], ['Seattle']],
  [['Europe/Rome'], ['Roma', 'Milan', 'Italia', 'Италия']],
  [['Asia/Tokyo'], ['東京', '日本', 'Giappone']],
  [['Europe/Berlin'], ['Deutschland', '독일']],
  [['Europe/London'], ['London', 'UK', 'Birmingham, United Kingdom']],
  [['Asia/Shanghai'], ['Maoming', 'Lhasa']],
  [['America/Ciudad_Juarez'], ['Ciudad Juárez']],
  [['US/Eastern'], ['us/eastern']],
  [['UTC'], ['gmt', 'Etc/UTC', 'UTC · 12:00']],
  [['Europe/London', 'America/Chicago'], ['Birmingham']],
  [['Europe/Madrid', 'Atlantic/Canary'], ['España']],
  [
    [],
    ['Etc/GMT-3', 'etc/gmt+3', 'GMT-3', 'UTC+2', '+02:00', 'EST', 'CET', 'Roman', 'Mars/Olympus', '', '?'],
  ],
])('reads the zones %j', async (zones, spellings) => {
  for (const typed of spellings) expect(await zonesOf(typed), typed).toEqual(zones);
});

it('has rules for every zone that can be found, and finds each country in every language', async () => {
  const entries = await gazetteer();
  expect(entries.filter(({ zone }) => knownZone(zone) !== zone)).toEqual([]);
  const countries = entries.filter(({ country }) => country);
  expect(new Set(countries.map(({ country }) => country)).size).toBeGreaterThan(240);
  for (const language of LANGUAGES) {
    const namer = new Intl.DisplayNames(language, { type: 'region' });
    expect(countries.filter(({ country, names }) => !names.includes(fold(namer.of(country))))).toEqual([]);
  }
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

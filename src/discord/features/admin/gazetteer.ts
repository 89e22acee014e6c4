import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { cityMapping } from 'city-timezones';
import { LANGUAGES } from '../../../locales/catalogue.js';
import { fold } from '../../parts/look-up.js';

// The names by which a time zone can be found: its own, its large cities' and its country's.

export interface Entry {
  readonly zone: string;
  /** A city's name or a country's code. An entry with neither is the zone's own. */
  readonly city?: string;
  readonly country?: string;
  /** Already folded, since there are too many to fold at each keystroke. */
  readonly names: readonly string[];
  readonly population: number;
}

const LARGE_CITY = 100_000;
/** How many entries are compiled before other work gets a turn. */
const AT_ONCE = 25;

/** Cities that the data lacks or spells otherwise, and capitals as our languages' speakers write them. */
const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  'Africa/Cairo': ['Giza'],
  'America/Mexico_City': ['Ciudad de México'],
  'America/New_York': ['New York City'],
  'Asia/Ho_Chi_Minh': ['Saigon', 'Hà Nội'],
  'Asia/Jerusalem': ['Tel Aviv'],
  'Asia/Kolkata': ['Bangalore', 'Bombay', 'Calcutta', 'Visakhapatnam'],
  'Asia/Riyadh': ['Mecca', 'Dammam'],
  'Asia/Seoul': ['서울', 'Korea'],
  'Asia/Shanghai': ['北京', '上海', 'Shenyang', 'Shijiazhuang', "Xi'an"],
  'Asia/Taipei': ['台北'],
  'Asia/Tokyo': ['東京'],
  'Asia/Yekaterinburg': ['Perm'],
  'Europe/Belgrade': ['Kosovo'],
  'Europe/Istanbul': ['Turkey'],
  'Europe/Kyiv': ['Київ', 'Kiev'],
  'Europe/Moscow': ['Москва'],
  'Europe/Rome': ['Roma'],
  'Europe/Warsaw': ['Warszawa'],
};

/** Reads a package's data without `require`, which would keep all of it in memory. */
function dataOf<T>(file: string): T {
  return JSON.parse(readFileSync(createRequire(import.meta.url).resolve(file), 'utf8'));
}

function folded(names: readonly string[]): string[] {
  return [...new Set(names.map(fold))];
}

/** Maps the items, and lets other work run now and then, since all of them at once would hold up every server. */
async function mapGently<T, U>(items: readonly T[], convert: (item: T) => U): Promise<U[]> {
  const converted: U[] = [];
  for (const [nth, item] of items.entries()) {
    if (nth % AT_ONCE === 0) await yieldToEventLoop();
    converted.push(convert(item));
  }
  return converted;
}

async function compile(): Promise<Entry[]> {
  const { zones } = dataOf<{ zones: Record<string, { name: string; countries: string[] }> }>(
    'moment-timezone/data/meta/latest.json',
  );
  // A zone may also serve corners of other countries, but the first that it lists is its own.
  const homes = await mapGently(Object.values(zones), ({ name: zone, countries: [country = ''] }) => ({
    zone,
    country,
    seat: fold(zone.slice(zone.lastIndexOf('/') + 1)),
  }));
  const seats = new Map(homes.map(({ zone, country, seat }) => [`${country} ${seat}`, zone]));
  const large = dataOf<typeof cityMapping>('city-timezones/data/cityMap.json').filter(
    ({ pop, timezone }) => pop >= LARGE_CITY && timezone,
  );
  const cities = await mapGently(large, ({ city, iso2, country, timezone, pop }): Entry => {
    const spelled = city
      .replace(/^St\. /, 'Saint ')
      .replace(/^Ft\. /, 'Fort ')
      .replace(/,.*/, '');
    // The data is older than some zones, and puts some Chinese cities two hours behind their clocks.
    const zone = seats.get(`${iso2} ${fold(city)}`) ?? (iso2 === 'CN' ? 'Asia/Shanghai' : timezone);
    const names = folded([city, city.replaceAll(/[.,]/g, ''), spelled, `${spelled}, ${country}`]);
    return { zone, city, names, population: pop };
  });
  const people = new Map<string, number>();
  for (const { zone, population } of cities) people.set(zone, (people.get(zone) ?? 0) + population);
  const namers = await mapGently(LANGUAGES, (language) =>
    (['long', 'short'] as const).map((style) => new Intl.DisplayNames(language, { type: 'region', style })),
  );
  const others = await mapGently(homes, ({ zone, country, seat }): Entry[] => {
    const population = people.get(zone) ?? 0;
    return [
      { zone, names: folded([zone, seat, ...(OTHER_NAMES[zone] ?? [])]), population },
      {
        zone,
        country,
        names: folded(namers.flat().map((namer) => namer.of(country) ?? country)),
        population,
      },
    ];
  });
  return [...others.flat(), ...cities].sort((a, b) => b.population - a.population);
}

let entries: Promise<Entry[]> | undefined;

/** Every entry, the most populous first. They are compiled on first use, since many a process never needs them. */
export function gazetteer(): Promise<readonly Entry[]> {
  entries ??= compile();
  return entries;
}

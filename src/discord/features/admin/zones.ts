import type { Words } from '../../../locales/words.js';
import { clockIn, knownZone } from '../../../service/local-time.js';
import { monthStart } from '../../../service/time.js';
import type { Context } from '../../answering/context.js';
import { MAX_SUGGESTION_LENGTH, MAX_SUGGESTIONS } from '../../answering/which-match.js';
import { fold, matching, partsOfLabel } from '../../parts/look-up.js';
import { clip, dotted } from '../../parts/text.js';
import { type Entry, gazetteer } from './gazetteer.js';

/** The zones to offer first, with words that find them among the suggestions but are not accepted as typed. */
const COMMON: readonly Entry[] = Object.entries({
  UTC: 'UTC GMT',
  'America/Los_Angeles': 'PACIFIC PST PDT',
  'America/Denver': 'MOUNTAIN MST MDT',
  'America/Chicago': 'CENTRAL CST CDT',
  'America/New_York': 'EASTERN EST EDT',
  'America/Sao_Paulo': 'BRT',
  'Europe/London': 'GMT BST',
  'Europe/Paris': 'CET CEST',
  'Europe/Berlin': 'CET CEST',
  'Europe/Madrid': 'CET CEST',
  'Europe/Kyiv': 'EET EEST',
  'Europe/Moscow': 'MSK',
  'Africa/Lagos': 'WAT',
  'Asia/Kolkata': 'IST',
  'Asia/Seoul': 'KST',
  'Asia/Tokyo': 'JST',
  'Australia/Sydney': 'AEST AEDT',
  'Pacific/Auckland': 'NZST NZDT',
}).map(([zone, words]) => ({ zone, names: words.split(' '), population: 0 }));

/** The most zones that a refusal lists. */
const MAX_LISTED = 8;

/**
 * Reads a zone's own name, alone or in a suggestion's label. An abbreviation such as EST and an offset such as
 * +02:00 or Etc/GMT-3 are not read, because they would not follow when the server's clocks change.
 */
function zoneNamed(typed: string): string | undefined {
  return partsOfLabel(typed).flatMap((part) => {
    const text = fold(part);
    if (/^(ETC\/)?(UTC|GMT)$/.test(text)) return 'UTC';
    return (/^(?!ETC\/)[A-Z]+\//.test(text) && knownZone(text.replaceAll(' ', '_'))) || [];
  })[0];
}

/**
 * The zones that the text can mean, if it is the whole name of a zone, a city or a country. Zones whose clocks
 * agree for the coming year count as one. Part of a name means nothing, or `Roma` could be taken for Romania.
 */
export async function readZones(typed: string, now: Date): Promise<string[]> {
  const named = zoneNamed(typed);
  if (named) return [named];
  const text = fold(typed);
  const found = (await gazetteer()).filter(({ names }) => names.includes(text));
  // London means the one that a zone is named after, unless a namesake is larger.
  const largest = found.find(({ city }) => city);
  if (largest && fold(largest.zone).endsWith(`/${text}`)) return [largest.zone];
  const clocksOf = ({ zone }: Entry): string =>
    Array.from({ length: 13 }, (_, months) => clockIn(zone, monthStart(now, months + 1))).join();
  return firstOfEach(found, clocksOf).map(({ zone }) => zone);
}

/** Says why text that means these zones, which are none or several, was not accepted. */
export function whichZone(t: Words, zones: readonly string[]): string {
  const listed = zones.slice(0, MAX_LISTED).map((zone) => `\`${zone}\``);
  return zones.length > 0 ? t('admin.whichZone', { zones: t.list(listed) }) : t('admin.unknownZone');
}

/** Suggests zones, each with the time there now, so that the right one is easy to recognise. */
export async function suggestZones({ service, reply, t }: Context, typed: string): Promise<void> {
  const [word = ''] = fold(typed).split(/[ .,]/);
  // A letter or two are inside too many names to rank them all.
  const fits = (name: string): boolean => (word.length < 3 ? name.startsWith(word) : name.includes(word));
  const likely = [...COMMON, ...(await gazetteer())].filter(({ names }) => names.some(fits));
  const named = zoneNamed(typed);
  const found = fold(typed) === '' ? likely : matching(likely, typed, ({ names }) => names);
  const own: Entry[] = named ? [{ zone: named, names: [], population: 0 }] : [];
  const countries = new Intl.DisplayNames(t.language, { type: 'region' });
  const choices = firstOfEach([...own, ...found], ({ zone }) => zone)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ zone, city, country }) => ({
      name: dotted(country ? countries.of(country) : city, zone, clockIn(zone, service.now())),
      value: zone,
    }));
  const advice = { name: clip(t('admin.unknownZone'), MAX_SUGGESTION_LENGTH), value: '?' };
  return reply.suggest(choices.length > 0 ? choices : [advice]);
}

function firstOfEach(entries: readonly Entry[], keyOf: (entry: Entry) => string): Entry[] {
  const firsts = new Map<string, Entry>();
  for (const entry of entries) firsts.set(keyOf(entry), firsts.get(keyOf(entry)) ?? entry);
  return [...firsts.values()];
}

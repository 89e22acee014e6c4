import { clockIn, knownZone } from '../../../service/local-time.js';
import type { Context } from '../../answering/context.js';
import { MAX_SUGGESTIONS, matching } from '../../answering/which-match.js';
import { dotted } from '../../parts/text.js';

/** The zones to offer first, with other words that people know them by. Node lists some only by an old name. */
const COMMON: Readonly<Record<string, string>> = {
  UTC: 'GMT',
  'America/Los_Angeles': 'Pacific PST PDT',
  'America/Denver': 'Mountain MST MDT',
  'America/Chicago': 'Central CST CDT',
  'America/New_York': 'Eastern EST EDT',
  'America/Mexico_City': '',
  'America/Sao_Paulo': 'Brazil BRT',
  'Europe/London': 'UK GMT BST',
  'Europe/Paris': 'France CET CEST',
  'Europe/Berlin': 'Germany CET CEST',
  'Europe/Madrid': 'Spain CET CEST',
  'Europe/Kyiv': 'Ukraine EET EEST',
  'Europe/Istanbul': 'Turkey',
  'Europe/Moscow': 'Russia MSK',
  'Africa/Lagos': 'Nigeria WAT',
  'Asia/Kolkata': 'India IST',
  'Asia/Ho_Chi_Minh': 'Vietnam',
  'Asia/Shanghai': 'China Beijing',
  'Asia/Manila': 'Philippines',
  'Asia/Seoul': 'Korea KST',
  'Asia/Tokyo': 'Japan JST',
  'Australia/Sydney': 'AEST AEDT',
  'Pacific/Auckland': 'New Zealand NZST NZDT',
};
const ZONES = [...new Set([...Object.keys(COMMON), ...Intl.supportedValuesOf('timeZone')])];

function plain(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '_');
}

/**
 * Reads a zone's name, or only its city. An abbreviation such as EST and an offset such as +02:00 are not
 * read, because they would stay put when the server's clocks change.
 */
export function readZone(typed: string): string | null {
  const text = plain(typed);
  if (text === 'utc' || text === 'gmt') return 'UTC';
  if (/^[a-z]+\//.test(text)) return knownZone(text);
  return ZONES.find((zone) => plain(zone).endsWith(`/${text}`)) ?? null;
}

/** Suggests zones, each with the time there now, so that the right one is easy to recognise. */
export function suggestZones({ service, reply }: Context, typed: string): Promise<void> {
  const words = plain(typed).replaceAll('_', ' ');
  const found = matching(ZONES, words, (zone) => `${zone} ${COMMON[zone] ?? ''}`).slice(0, MAX_SUGGESTIONS);
  return reply.suggest(found.map((value) => ({ name: dotted(value, clockIn(value, service.now())), value })));
}

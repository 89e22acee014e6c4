import { clockIn, knownZone } from '../../../service/local-time.js';
import type { Context } from '../../answering/context.js';
import { MAX_SUGGESTIONS } from '../../answering/which-match.js';
import { exactlyMatching, fold, matching } from '../../parts/look-up.js';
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

/**
 * Reads a zone's name, or only its city. An abbreviation such as EST and an offset such as +02:00 are not
 * read, because they would not follow when the server's clocks change.
 */
export function readZone(typed: string): string | null {
  const text = fold(typed);
  if (text === 'UTC' || text === 'GMT') return 'UTC';
  if (/^[A-Z]+\//.test(text)) return knownZone(text.replaceAll(' ', '_'));
  return exactlyMatching(ZONES, typed, (zone) => zone.split('/').slice(1).slice(-1))[0] ?? null;
}

/** Suggests zones, each with the time there now, so that the right one is easy to recognise. */
export function suggestZones({ service, reply }: Context, typed: string): Promise<void> {
  const found = matching(ZONES, typed, (zone) => [zone, COMMON[zone] ?? '']).slice(0, MAX_SUGGESTIONS);
  return reply.suggest(found.map((value) => ({ name: dotted(value, clockIn(value, service.now())), value })));
}

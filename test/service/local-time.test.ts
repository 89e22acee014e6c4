import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  clockIn,
  dayIn,
  nextOccurrence,
  readTime,
  type Slot,
  slotAt,
  startOfDay,
} from '../../src/service/local-time.js';
import { DAY, HOUR } from '../../src/service/time.js';

describe('reading a time', () => {
  test.each([
    [20, 0, ['20:00', '8pm', '8 PM', '8 p.m.', '8p', '20h', '20', '2000', '20 Uhr', '20:00:00', '20:00 pm']],
    [
      20,
      30,
      ['20h30', '20 h 30', '20.30', '8:30pm', '830pm', '8:30\u202fPM', ' 20:30 ', '２０：３０', '20:30h'],
    ],
    [8, 0, ['8am', '08:00', '08', '0800', '08h']],
    [12, 0, ['12pm', 'Noon', '12:00', '12']],
    [0, 15, ['12:15am', '0:15', '00h15']],
    [24, 0, ['midnight', '24:00']],
  ])('%i:%i', (hour, minute, spellings) => {
    for (const typed of spellings) expect(readTime(typed), typed).toEqual([{ hour, minute }]);
  });

  test.each(['', '25:00', '24:01', '20:60', '20:5', '13am', '0pm', '-1', '8pm EST', 'tonight'])(
    '"%s" is not a time',
    (typed) => expect(readTime(typed)).toEqual([]),
  );

  test.each([
    [8, 0, ['8', '8:00', '8 Uhr', '8 uur', '８時', '8点', '8시'], []],
    [11, 30, ['11:30', '1130', '11.30', '11u30', '11時30分'], []],
    [2, 0, ['2h', '2 H'], [{ wait: 120 }]],
    [1, 30, ['1h30', '1:30h'], [{ wait: 90 }]],
  ])('%i:%i has several readings', (hour, minute, spellings, waits) => {
    for (const typed of spellings)
      expect(readTime(typed), typed).toEqual([{ hour, minute }, { hour: hour + 12, minute }, ...waits]);
  });
});

describe('the next occurrence', () => {
  const friday: Slot = { day: 5, hour: 20, minute: 0, zone: 'Europe/Paris' };
  const night: Slot = { ...friday, day: 7, hour: 2, minute: 30 };

  test.each<[string, Slot, string, string]>([
    ['later this week', friday, '2026-03-10T12:00Z', '2026-03-13T19:00Z'],
    ['later today', friday, '2026-03-13T18:59Z', '2026-03-13T19:00Z'],
    ['never this very moment', friday, '2026-03-13T19:00Z', '2026-03-20T19:00Z'],
    ['tomorrow, without a day', { ...friday, day: null }, '2026-03-10T19:30Z', '2026-03-11T19:00Z'],
    [
      'by the local date',
      { ...friday, zone: 'America/Los_Angeles' },
      '2026-03-14T01:00Z',
      '2026-03-14T03:00Z',
    ],
    ['after the clocks go forward', friday, '2026-03-27T19:00Z', '2026-04-03T18:00Z'],
    ['after the clocks go back', friday, '2026-10-23T18:00Z', '2026-10-30T19:00Z'],
    ['an hour late if the clocks skip it', night, '2026-03-28T00:00Z', '2026-03-29T01:30Z'],
    ['only once if the clocks repeat it', night, '2026-10-25T00:30Z', '2026-11-01T01:30Z'],
    [
      'by rules newer than those of Node.js 20',
      { ...friday, zone: 'America/Vancouver' },
      '2027-01-05T00:00Z',
      '2027-01-09T03:00Z',
    ],
    ['in summer time decades from now', friday, '2070-07-01T00:00Z', '2070-07-04T18:00Z'],
    ['at the midnight that ends the day', { ...friday, hour: 24 }, '2026-03-10T12:00Z', '2026-03-13T23:00Z'],
  ])('is %s', (_, slot, since, expected) => {
    expect(nextOccurrence(slot, new Date(since))).toEqual(new Date(expected));
  });

  test('is within a week, and on the local day and time, in any zone', () => {
    const slots = fc.record({
      day: fc.integer({ min: 1, max: 7 }),
      hour: fc.integer({ min: 5, max: 21 }),
      minute: fc.integer({ min: 0, max: 59 }),
      zone: fc.constantFrom(...Intl.supportedValuesOf('timeZone')),
    });
    const times = fc.date({ min: new Date('2026-01-01'), max: new Date('2030-01-01'), noInvalidDate: true });
    fc.assert(
      fc.property(slots, times, (slot, since) => {
        const next = nextOccurrence(slot, since);
        expect(slotAt(next, slot.zone)).toEqual(slot);
        expect(Number(next) - Number(since)).toBeGreaterThan(0);
        expect(Number(next) - Number(since)).toBeLessThanOrEqual(7 * DAY + 2 * HOUR);
      }),
      { seed: 1 },
    );
  });
});

test.each([
  ['Etc/GMT-3', '15:00'],
  ['Asia/Calcutta', '17:30'],
  ['US/Pacific-New', '05:00'],
  ['SystemV/EST5', '07:00'],
])('%s, which an earlier release may have stored, keeps its time', (zone, clock) => {
  const noon = new Date('2026-07-01T12:00Z');
  expect(clockIn(zone, noon)).toBe(clock);
  expect(nextOccurrence(slotAt(noon, zone), new Date('2026-06-30'))).toEqual(noon);
});

test.each([
  ['America/Santiago', '2026-09-06', '2026-09-06T04:00Z'],
  ['America/Havana', '2026-11-01', '2026-11-01T04:00Z'],
  ['Pacific/Kiritimati', '2026-03-10', '2026-03-09T10:00Z'],
])('in %s, %s starts once, even if midnight is skipped or repeated', (zone, day, start) => {
  expect(startOfDay(zone, day)).toEqual(new Date(start));
  expect(dayIn(zone, new Date(start))).toBe(day);
  expect(dayIn(zone, new Date(Date.parse(start) - 1))).not.toBe(day);
});

import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, openHarbor, SECOND } from '../support/harbor.js';

const at = (time: string) => Date.parse(`2026-03-${time}Z`);
const stamp = (time: string) => `<t:${at(time) / SECOND}:F>`;
const FRIDAY = { day: 'friday', time: '8pm' };
const FRIDAYS = { ...FRIDAY, weekly: true };
const [THIS, ALL] = ['This week’s', 'All weeks'];

/** A tournament that Ann has joined, at noon UTC on Tuesday 10 March 2026. */
async function signUp(options: object) {
  const harbor = await openHarbor();
  const { guild, ann, run, press, pass, posted, clock } = harbor;
  const mod = guild.addMember('Mod', { permissions: 'ManageGuild' });
  const card = () => posted().findLast(({ labels }) => labels.includes('Start'));
  const saying = (text: string) => posted().filter((each) => each.text.includes(text));
  await run(mod, 'tournament create', options);
  await press(ann, 'Join', card());
  return {
    ...{ ...harbor, mod, card },
    notices: () => saying('New time'),
    reminders: () => saying('⏰'),
    until: (time: string) => pass(at(time) - clock.time),
    async edit(changes: object, weeks?: string) {
      const { message } = await run(mod, 'tournament edit', changes);
      if (weeks) await press(mod, weeks, message);
      return message;
    },
  };
}

describe('/tournament edit', () => {
  it('changes the terms and keeps the entrants, without a ping', async () => {
    const { edit, card, posted, pass } = await signUp({ ...FRIDAY, format: 'arena' });
    const answer = await edit({ rename: '*Cup*', mode: 'classic', pace: 'live', minutes: 45 });
    await pass(MINUTE);
    for (const { text } of [answer, card()]) expect(text).toMatch(/\\\*Cup\\\*.*Classic.*Live.*45/is);
    expect(card().text).toContain('1 captain');
    expect(card().text).toContain(stamp('13T20:00'));
    expect(posted()).toHaveLength(1);
  });

  it.each([
    [FRIDAY, { day: 'saturday' }, '14T20:00'],
    [FRIDAY, { time: '21:30' }, '13T21:30'],
    [{ day: 'tuesday', time: '9am' }, { time: '8pm' }, '17T20:00'],
    [FRIDAY, { starts_in: 60 }, '10T13:00'],
    [{}, FRIDAY, '13T20:00'],
  ])('moves %o by %o, and starts then', async (options, changes, start) => {
    const { edit, card, bob, press, until } = await signUp(options);
    const shown = card();
    await press(bob, 'Join', shown);
    await edit(changes);
    expect(shown.text).toContain(stamp(start));
    await until(start);
    expect(shown.text).toContain('Playing now');
  });

  it('refuses what creating refuses, a time that has passed, and anyone else', async () => {
    const { edit, card, ann, mod, run, press, notices } = await signUp({ time: '20:00', format: 'arena' });
    for (const [changes, reason] of [
      [{}, 'What should change'],
      [{ pace: 'daily' }, 'too short'],
      [{ time: 'soon' }, 'cannot tell'],
      [{ time: '21:00', starts_in: 5 }, 'not both'],
      [{ time: '9am' }, 'has passed'],
    ] as const)
      expect((await edit(changes)).text).toContain(reason);
    expect((await run(ann, 'tournament edit', FRIDAY)).text).toContain('Only its organiser');
    const question = await edit({ time: '9:30' });
    await press(mod, 'Start now', (await press(mod, 'Start', card())).message);
    await press(mod, question.labels[1], question);
    expect((await edit({ rename: 'Late' })).text).toContain('already started');
    await run(mod, 'tournament create', { name: 'Cup' });
    expect((await edit({ name: 'Cup', minutes: 20 })).text).toContain('this is a knockout');
    expect((await edit({ day: 'friday' })).text).toContain('Add `time`');
    expect(notices()).toEqual([]);
  });

  it('tells the entrants of each new time once, even if Discord’s answer is lost before a restart', async () => {
    const { edit, ann, discord, restart, pass, notices, card, press } = await signUp(FRIDAY);
    for (const time of ['21:00', '21:00', '20:00']) await edit({ time });
    const withdraw = discord.faults.add(
      ({ method, global }) => global && method === 'POST',
      { drop: 'close', afterActing: true },
      99,
    );
    await edit({ time: '21:00' });
    await restart(HOUR, withdraw);
    await pass(HOUR);
    expect(notices().map(({ pinged }) => pinged)).toEqual([[ann], [ann], [ann]]);
    expect(notices()[2].text).toContain(stamp('13T21:00'));
    await press(ann, 'Leave', notices()[2]);
    expect(card().text).toContain('Nobody has joined');
  });

  it('asks which time is meant, on the same date', async () => {
    const { edit, mod, press, card } = await signUp(FRIDAY);
    const question = await edit({ time: '8:30' });
    await press(mod, question.labels[1], question);
    expect(question.text).toContain('Changed.');
    expect(card().text).toContain(stamp('13T20:30'));
  });

  it('reminds again before a new time', async () => {
    const { edit, ann, bob, press, card, until, reminders } = await signUp({ time: '20:00' });
    await until('10T19:45');
    await edit({ time: '20:16' });
    await until('10T20:01');
    expect(reminders().map(({ pinged }) => pinged)).toEqual([[ann], [ann]]);
    await press(bob, 'Join', reminders()[1]);
    expect(card().text).toContain('2 captains');
  });
});

describe('editing a weekly tournament', () => {
  it.each([
    [[[{ day: 'wednesday' }, THIS]], '11T20:00', '20T20:00'],
    [[[{ day: 'monday' }, THIS]], '16T20:00', '20T20:00'],
    [[[{ time: '18:00' }, THIS]], '13T18:00', '20T20:00'],
    [[[{ time: '22:00' }, ALL]], '13T22:00', '20T22:00'],
    [
      [
        [{ time: 'midnight' }, ALL],
        [{ day: 'saturday' }, ALL],
      ],
      '15T00:00',
      '22T00:00',
    ],
    [[[{ day: 'wednesday' }, ALL]], '11T20:00', '18T20:00'],
    [[[{ starts_in: 60 }, ALL]], '10T13:00', '17T13:00'],
    [
      [
        [{ day: 'wednesday' }, THIS],
        [{ time: '21:00' }, ALL],
      ],
      '11T21:00',
      '20T21:00',
    ],
    [
      [
        [{ time: '18:00' }, THIS],
        [{ day: 'saturday' }, ALL],
      ],
      '14T18:00',
      '21T20:00',
    ],
  ] as const)('by %j neither repeats nor skips a week', async (edits, start, next) => {
    const { edit, card, until, pass } = await signUp(FRIDAYS);
    for (const [changes, weeks] of edits) await edit(changes, weeks);
    expect(card().text).toContain(stamp(start));
    await until(start);
    await pass(MINUTE);
    expect(card().text).toContain(`${stamp(next)}\n🔁 Every week\n`);
  });

  it('keeps next week’s in its own week', async () => {
    const { edit, card, until, pass } = await signUp(FRIDAYS);
    await until('13T20:00');
    await pass(MINUTE);
    await edit({ time: '21:00' }, ALL);
    expect(card().text).toContain(stamp('20T21:00'));
    await edit({ day: 'saturday' }, THIS);
    expect(card().text).toContain(`${stamp('21T21:00')}\n🔁 Every week, but moved this once`);
  });

  it('gives later weeks only what was changed for all weeks', async () => {
    const { edit, card, until, pass } = await signUp({ ...FRIDAYS, name: 'Night', mode: 'harbor' });
    await edit({ rename: 'Special', mode: 'classic' }, THIS);
    await edit({ pace: 'blitz' }, ALL);
    expect(card().text).toMatch(/Special.*Classic.*Blitz/is);
    await until('13T20:00');
    await pass(MINUTE);
    expect(card().text).toMatch(/Night.*Harbor.*Blitz/is);
  });

  it('does not offer to move this week’s past next week’s', async () => {
    const { edit, until, pass } = await signUp(FRIDAYS);
    await edit({ day: 'sunday' }, THIS);
    await until('13T21:00');
    await pass(DAY);
    expect((await edit({ day: 'friday', time: '21:00' })).labels).toEqual(['Cancel', ALL]);
  });
});

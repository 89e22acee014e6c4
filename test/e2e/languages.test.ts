import { expect, it } from 'vitest';
import { monthName } from '../../src/discord/messages/ranks.js';
import { ENGLISH, LANGUAGES, readCatalogue } from '../../src/locales/catalogue.js';
import { wordsIn } from '../../src/locales/words.js';
import { FLEET, HITS, MINUTE, MISSES, openHarbor } from '../support/harbor.js';

const [de, ru, ja] = ['de', 'ru', 'ja'].map(wordsIn);

it('plays a whole match in three languages at once, and keeps the public one through a restart', async () => {
  const { ann, bob, cat, run, press, tap, latest, configure, restart, pass } = await openHarbor();
  Object.assign(ann, { locale: 'ru' });
  Object.assign(bob, { locale: 'ja' });
  await configure({ language: 'de' });
  const { message: card } = await run(ann, 'challenge', { opponent: bob, mode: 'harbor', pace: 'live' });
  await configure({ language: 'fr' });
  await press(bob, de('button.accept'), card);
  expect((await run(ann, 'place', { ships: 'Z9' })).text).toContain(ru('refusal.bad-column', { last: 'H' }));
  const own = [];
  for (const who of [ann, bob]) own.push((await run(who, 'place', { ships: FLEET, ready: true })).message);
  expect(own.map(({ labels }) => labels.at(-3))).toEqual([ru('button.refresh'), ja('button.refresh')]);
  expect(own[0].files[0].description).toContain(ru('describe.yourTurn'));
  expect((await press(cat, 'A', card)).text).toContain('You are watching');

  await restart();
  await pass(4 * MINUTE);
  expect(latest().text).toContain(
    de('ping.reminder', { name: '|', number: '|', when: '|', link: '|' }).split('|')[1],
  );
  for (const [turn, cell] of HITS.entries()) {
    await tap(ann, cell, card);
    if (turn < HITS.length - 1) await tap(bob, MISSES[turn], card);
  }
  expect(card.text).toContain(de('shot.sunk', { ship: de('ship.destroyer'), length: 2 }));
  expect(card.labels).toEqual([de('button.rematch'), de('button.replay'), de('button.review')]);
  expect((await press(bob, de('button.review'), card)).text).toContain(ja('review.title'));
});

it('takes a public language from a Community server, else the challenger, and a private one from the reader', async () => {
  const { guild, ann, bob, run, heard } = await openHarbor();
  const accept = async (who) => (await run(who, 'challenge')).message.labels[0];
  Object.assign(ann, { locale: 'es-419' });
  Object.assign(bob, { locale: 'fi' });
  guild.locale = 'de';
  expect([await accept(ann), await accept(bob)]).toEqual([wordsIn('es-ES')('button.accept'), 'Accept']);
  guild.community = true;
  guild.addBot();
  await heard();
  expect(await accept(ann)).toBe(de('button.accept'));

  for (const language of ['ja', '日本語', 'Japanese', ' JA_jp ']) {
    expect((await run(bob, 'preferences', { language, dm: true })).text).toContain(ja('preferences.title'));
  }
  await run(ann, 'challenge', { opponent: bob });
  expect(bob.dms().at(-1).labels).toEqual([ja('button.accept'), ja('button.decline')]);
  expect((await run(bob, 'preferences', { language: 'klingon' })).text).toContain('`pt-BR`');
  expect((await run(bob, 'preferences', { language: 'auto' })).text).toContain('Your preferences');
});

it('registers descriptions in every language under English names, and reads each language’s typed words', async () => {
  const { discord, ann, run, accepted } = await openHarbor();
  const fire = discord.commands.find(({ name }) => name === 'fire');
  expect(Object.keys(fire.description_localizations).sort()).toEqual(
    LANGUAGES.filter((it) => it !== ENGLISH).sort(),
  );
  expect(fire.name_localizations ?? null).toBeNull();

  await accepted();
  for (const language of LANGUAGES) {
    const [t, words] = [wordsIn(language), readCatalogue(language)];
    const said = (word) => words[`typed.${word}`].split(/\s*,\s*/);
    await run(ann, 'preferences', { language, text: true });
    const placed = async (ships) => (await run(ann, 'place', { ships })).text;
    const span = (to) => t('describe.span', { from: 'B2', to });
    for (const word of said('across')) expect(await placed(`B2 4 ${word}`), word).toContain(span('E2'));
    for (const word of said('down'))
      expect(await placed(`${t('ship.battleship')} b2 ${word}`), word).toContain(span('B5'));
    for (const word of [...said('random'), ...said('clear'), 'random', 'clear']) {
      const { message } = await run(ann, 'place', { ships: word });
      expect(message.embeds, word).toEqual([]);
    }
  }
});

it('finds a season by its month in the reader’s language', async () => {
  const { ann, run, channel } = await openHarbor();
  for (const [locale, season, month] of [
    ['ja', '1月', '2026-01'],
    ['ja', '2月', '2026-02'],
    ['ja', '4月', '2025-04'],
    ['zh-CN', '二月', '2026-02'],
    ['ko', '2월', '2026-02'],
    ['vi', 'thang 1', '2026-01'],
    ['tr', 'NİSAN', '2025-04'],
    ['fr', 'fevrier 2025', '2025-02'],
    ['pl', 'lutego', '2026-02'],
  ]) {
    Object.assign(ann, { locale });
    expect((await run(ann, 'leaderboard', { season })).text, season).toContain(
      monthName(wordsIn(locale), month),
    );
    expect((await ann.autocomplete(channel, 'leaderboard', { season })).choices[0].value).toBe(month);
  }
});

import { Locale } from 'discord.js';
import { expect, it } from 'vitest';
import { offers } from '../../sandbox/world/command-box.js';
import { vocabularyOf } from '../../src/discord/parts/vocabulary.js';
import { parseOrder } from '../../src/game/notation.js';
import { WEAPON_NAMES } from '../../src/game/weapons.js';
import { LANGUAGES, languageFor } from '../../src/locales/catalogue.js';
import { wordsIn } from '../../src/locales/words.js';
import { openHarbor } from '../support/harbor.js';

// Some of Discord's clients send a suggestion's label instead of its value.

const LOCALES = LANGUAGES.map((language) =>
  Object.values(Locale).find((each) => languageFor(each) === language),
);
/** Values for the options that a command needs, with which it changes nothing. */
const HARMLESS = { cell: 'Z99', ships: 'nothing', pace: 'live' };
/** What to type besides nothing, where that brings labels of another shape. */
const TYPED = { timezone: ['Mumbai', 'Italia'] };
/** Of a longer list, English tries every label, and each other language tries a different one. */
const SHORT_LIST = 4;

it('answers each suggestion’s label as it answers its value, in every language', async () => {
  const { discord, guild, channel, ann, bob, cat, run, battle, fire, resign } = await openHarbor();
  const mod = guild.addMember('Mod · 12 *', { permissions: 'ManageGuild' });
  await battle({ first: mod, second: ann });
  await fire(mod, 'A1');
  await resign(mod);
  await battle({ first: mod, second: bob });
  await battle({ first: ann, second: cat });
  for (const hunt of ['solo', 'daily']) await run(mod, hunt);
  for (const options of [{}, { format: 'arena' }, { name: '杯 (2) · <:cup:123456789012345678>' }])
    await run(mod, 'tournament create', options);
  // A replay is then found but not drawn, which would be slow.
  channel.deny(discord.bot, 'AttachFiles');

  const suggesting = offers(mod, channel).flatMap(({ name: command, options }) => {
    const needed = options
      .filter(({ required, name }) => required || (command === 'tournament edit' && name === 'pace'))
      .map(({ name }) => [name, HARMLESS[name] ?? cat]);
    return options
      .filter(({ autocomplete }) => autocomplete)
      .map(({ name }) => ({ command, name, given: Object.fromEntries(needed) }));
  });
  expect(suggesting.length).toBeGreaterThan(10);

  for (const { command, name, given } of suggesting) {
    const answerTo = async (text: string) => {
      const { message, text: shown } = await mod.command(channel, command, { ...given, [name]: text });
      if (command === 'preferences') await mod.command(channel, command, { language: 'auto' });
      return { shown, buttons: message?.buttons.map(({ custom_id }) => custom_id.replace(/\d{17,}/, '')) };
    };
    for (const [turn, locale] of LOCALES.entries()) {
      mod.locale = locale;
      const isEnglish = languageFor(locale) === 'en';
      const refusal = isEnglish && (await answerTo('qqqq'));
      for (const typed of ['', ...(TYPED[name] ?? [])]) {
        const { choices } = await mod.autocomplete(channel, command, { ...given, [name]: typed }, name);
        expect(choices, `${command} ${name}`).not.toEqual([]);
        const tried = isEnglish || choices.length <= SHORT_LIST ? choices : [choices[turn % choices.length]];
        for (const { name: label, value } of tried.filter((choice) => choice.name !== choice.value)) {
          const [answer, where] = [await answerTo(label), `${locale}: /${command} ${name}:${label}`];
          expect.soft(answer, where).toEqual(await answerTo(String(value)));
          expect.soft(answer, where).not.toEqual(refusal);
        }
      }
    }
  }
}, 120_000);

it('names a weapon in the reader’s language, and reads each label as the same move', async () => {
  const { channel, ann, battle, board, fire } = await openHarbor();
  await battle({ options: { mode: 'arsenal' } });
  const suggest = async (cell: string) => (await ann.autocomplete(channel, 'fire', { cell }, 'cell')).choices;
  for (const locale of LOCALES) {
    ann.locale = locale;
    const t = wordsIn(locale);
    for (const weapon of WEAPON_NAMES) {
      const word = t(`weapon.${weapon}`);
      expect(await suggest(`${weapon} e5`), locale).toMatchObject([
        { name: `${word} E5`, value: `${weapon} E5` },
      ]);
      // A column's letter could be taken for the end of the word before it, as in "Bom B5".
      for (const [x, column] of [...'ABCDEFGH'].entries()) {
        const order = parseOrder(`${word} ${column}5`, { size: 8 }, vocabularyOf(t));
        expect(order, `${word} ${column}5`).toEqual({ ok: true, value: { weapon, cells: [{ x, y: 4 }] } });
      }
    }
  }
  ann.locale = Locale.Japanese;
  const [{ name }] = await suggest('爆弾 h8');
  expect(name).toBe('爆弾 H8');
  await fire(ann, name);
  expect(board().text).toMatch(/bomb.*H8/i);
});

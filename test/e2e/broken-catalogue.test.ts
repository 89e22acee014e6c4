import { afterAll, expect, it, vi } from 'vitest';
import { wordsIn } from '../../src/locales/words.js';
import { openHarbor } from '../support/harbor.js';

// Test files share their modules, so this one loads its own and drops them afterwards.
vi.hoisted(() => vi.resetModules());
vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal<typeof import('node:fs')>();
  const german = {
    'command.fire': 'x'.repeat(101),
    'ranks.badSeason': 'Etwa {Beispiel}',
    'button.accept': 'Los',
  };
  const planted = { 'de.json': JSON.stringify(german), 'fr.json': '{ "button.accept": "Oui", }' };
  const readFileSync = (path, options) => {
    const text = planted[/locales[\\/](.+)$/.exec(String(path))?.[1]];
    return text ? Buffer.from(text) : fs.readFileSync(path, options);
  };
  return { ...fs, readFileSync };
});

afterAll(() => {
  vi.doUnmock('node:fs');
  vi.resetModules();
});

it('starts with broken catalogues, logs each fault once, and lets English stand in', async () => {
  const { discord, ann, bob, run, logs } = await openHarbor();
  Object.assign(ann, { locale: 'de' });
  Object.assign(bob, { locale: 'fr' });
  expect((await run(ann, 'leaderboard', { season: 'nie' })).text).toContain(
    wordsIn(null)('ranks.badSeason', { example: '2026-03' }),
  );
  expect((await run(ann, 'challenge')).message.labels[0]).toBe('Los');
  expect((await run(bob, 'challenge')).message.labels[0]).toBe('Accept');
  const described = discord.commands.find(({ name }) => name === 'fire').description_localizations;
  expect(['de', 'fr', 'it'].filter((locale) => locale in described)).toEqual(['it']);
  expect(logs.filter((line) => line.includes('A translation is left out'))).toEqual([
    expect.stringContaining('de.json: command.fire is over 100 characters'),
    expect.stringContaining('de.json: ranks.badSeason has {Beispiel}'),
    expect.stringContaining('fr.json cannot be read'),
  ]);
});

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { listCatalogues, readTranslation } from '../../src/locales/files.js';
import { closestTag } from '../../src/locales/tags.js';

const ENGLISH = { 'command.fire': 'Fire', 'card.ready': '{name} is ready', 'button.fire': 'Fire' };
const GERMAN = { 'command.fire': 'Schieße', 'card.ready': '{name} ist bereit' };
const SAVED = JSON.stringify(GERMAN, null, 2);

function folderOf(files: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(join(tmpdir(), 'catalogues-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}
const read = (content: string | Buffer) =>
  readTranslation(folderOf({ 'de.json': content }), 'de.json', ENGLISH);

it.each([
  ['a byte-order mark and CRLF', `\uFEFF${SAVED.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${SAVED}`, 'utf16le')],
  ['nested keys', JSON.stringify({ command: { fire: 'Schieße' }, card: { ready: '{name} ist bereit' } })],
  ['a message still to do', JSON.stringify({ ...GERMAN, 'button.fire': '' })],
])('loads a catalogue with %s', (_, content) => {
  expect(read(content)).toEqual({ messages: GERMAN, faults: [] });
});

it.each([SAVED.replace('\n}', ',\n}'), 'null', '[]'])('names a file that holds %j', (content) => {
  expect(read(content)).toEqual({
    messages: {},
    faults: [expect.stringMatching(/^de\.json cannot be read: ./)],
  });
});

it.each([
  ['command.fire', null, 'is not text'],
  ['command.fire', 'x'.repeat(101), 'is over 100 characters'],
  ['button.fire', 'x'.repeat(81), 'is over 80 characters'],
  ['card.ready', '{Name} ist bereit', 'has {Name}'],
  ['card.ready', '{名前} ist bereit', ''],
  ['card.ready', "l'{name}", 'lacks {name}'],
  ['card.ready', '{name ist bereit', 'is not a valid ICU message'],
  ['card.ready', '{name, date}', 'takes {name} for a date'],
  ['card.gone', 'Weg', 'is not a key of en.json'],
])('leaves out only %s when it is %j', (key, text, fault) => {
  expect(read(JSON.stringify({ ...GERMAN, [key]: text }))).toEqual({
    messages: { ...GERMAN, [key]: undefined },
    faults: [expect.stringContaining(`de.json: ${key} ${fault}`)],
  });
});

it('does not show text that was saved in a legacy encoding', () => {
  expect(read(Buffer.from(SAVED, 'latin1')).faults).toEqual([
    expect.stringMatching(/command\.fire .* UTF-8/),
  ]);
});

it.each([
  ['pt_BR.json', 'pt-BR'],
  ['pt-rBR.json', 'pt-BR'],
  ['zh_Hant.json', 'zh-TW'],
  ['b+zh+Hans.json', 'zh-CN'],
  ['nb_NO.json', 'no'],
  ['sv.json', 'sv-SE'],
  ['FI_fi.JSON', 'fi'],
])('serves %s to Discord’s %s', (file, locale) => {
  const { files, faults } = listCatalogues(folderOf({ [file]: '{}' }));
  expect([files.get(closestTag(locale, [...files.keys()])), faults]).toEqual([file, []]);
});

it('names a stray file and a second one for a language, and ignores hidden ones', () => {
  const { files, faults } = listCatalogues(
    folderOf({ 'de.json': '', 'de_DE.json': '', 'de copy.json': '', '._de.json': '' }),
  );
  expect([...files.values()]).toEqual(['en.json', 'de.json']);
  expect(faults).toEqual([
    expect.stringContaining('de copy.json is not named'),
    'de_DE.json is in the same language as de.json',
  ]);
});

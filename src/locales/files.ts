import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../host/errors.js';
import { decodeText } from '../host/text.js';
import { faultIn } from './message.js';
import { partsOf, readTag } from './tags.js';

// Reads a folder of catalogues. What is wrong in it comes back as faults, each naming its file and key.

export const ENGLISH = 'en';
const SOURCE = `${ENGLISH}.json`;

/** ICU messages by key. */
export type Messages = Record<string, string>;

/** Each language's file. Hidden files are an editor's or the system's own. */
export function listCatalogues(folder: string): { files: Map<string, string>; faults: string[] } {
  const names = readdirSync(folder).filter((name) => /^[^.].*\.json$/i.test(name) && name !== SOURCE);
  const files = new Map([[ENGLISH, SOURCE]]);
  const faults: string[] = [];
  for (const name of names.sort()) {
    const language = readTag(name.replace(/\.json$/i, ''));
    const twin = language && [...files].find(([other]) => partsOf(other).join() === partsOf(language).join());
    if (!language) faults.push(`${name} is not named for a language, as fi.json and pt_BR.json are`);
    else if (twin) faults.push(`${name} is in the same language as ${twin[1]}`);
    else files.set(language, name);
  }
  return { files, faults };
}

function isGroup(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Translation tools may save the key `button.fire` as `fire` inside `button`. */
function entriesOf(group: object, prefix = ''): [string, unknown][] {
  return Object.entries(group).flatMap(([key, value]): [string, unknown][] =>
    isGroup(value) ? entriesOf(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

function readEntries(folder: string, file: string): [string, unknown][] {
  const text = decodeText(readFileSync(join(folder, file)));
  const json: unknown = JSON.parse(text.trim() === '' ? '{}' : text);
  if (!isGroup(json)) throw new Error('it is not a JSON object');
  return entriesOf(json);
}

/** Nothing can stand in for English, so a fault in its file is an error. */
export function readSource(folder: string): Messages {
  try {
    return Object.fromEntries(
      readEntries(folder, SOURCE).map(([key, text]) => {
        if (typeof text !== 'string') throw new Error(`${key} is not text`);
        return [key, text];
      }),
    );
  } catch (error) {
    throw new Error(`${SOURCE} cannot be read: ${messageOf(error)}`);
  }
}

function faultOf(key: string, text: unknown, english: Messages): string | null {
  const source = Object.hasOwn(english, key) ? english[key] : undefined;
  if (source === undefined) return `is not a key of ${SOURCE}`;
  if (typeof text !== 'string') return 'is not text';
  if (text.includes('\uFFFD')) return 'has unreadable characters. Save the file as UTF-8';
  try {
    return faultIn(key, text, source);
  } catch (error) {
    return `is not a valid ICU message (${messageOf(error)})`;
  }
}

/** The messages of a file that are safe to use, and what is wrong with the others. */
export function readTranslation(
  folder: string,
  file: string,
  english: Messages,
): { messages: Messages; faults: string[] } {
  let entries: [string, unknown][];
  try {
    entries = readEntries(folder, file);
  } catch (error) {
    return { messages: {}, faults: [`${file} cannot be read: ${messageOf(error)}`] };
  }
  const messages: Messages = {};
  const faults: string[] = [];
  for (const [key, text] of entries) {
    // Translation tools save a message that is still to do as an empty one.
    if (typeof text === 'string' && text.trim() === '') continue;
    const fault = faultOf(key, text, english);
    if (fault) faults.push(`${file}: ${key} ${fault}`);
    else messages[key] = String(text);
  }
  return { messages, faults };
}

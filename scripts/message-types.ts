// Writes the type of each message's arguments, so that the compiler checks every use against en.json.
import { mkdirSync, writeFileSync } from 'node:fs';
import { readSource } from '../src/locales/files.js';
import { argumentsOf } from '../src/locales/message.js';

const members = Object.entries(readSource('src/locales')).map(([key, message]) => {
  const fields = [...argumentsOf(message)].map(([name, type]) => `${name}: ${type}`);
  return `  '${key}': [${fields.length > 0 ? `{ ${fields.join('; ')} }` : ''}];\n`;
});
mkdirSync('src/locales/generated', { recursive: true });
writeFileSync('src/locales/generated/arguments.ts', `export interface Arguments {\n${members.join('')}}\n`);

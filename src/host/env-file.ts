import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { codeOf, messageOf } from './errors.js';
import { packageRoot } from './package.js';
import { Problem } from './problem.js';
import { decodeText } from './text.js';

function readLines(path: string): string[] {
  try {
    return decodeText(readFileSync(path)).split(/\r\n|\r|\n/);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return [];
    throw new Problem(`Cannot read ${path} (${messageOf(error)}). It must be a text file that you may read.`);
  }
}

function parseLine(line: string): [name: string, value: string][] {
  // No setting spans lines, so the \n in "file:C:\new" is a path. Single quotes keep it one.
  const literal = line.replaceAll(/\p{Cf}/gu, '').replace(/^([^="]*=\s*)"([^"']*)"/, "$1'$2'");
  return Object.entries(parse(literal)).map(([name, value]) => [name.toUpperCase(), value]);
}

/** Every assignment in the file, in order. A missing file has none. */
export function readEnvFile(path: string): [name: string, value: string][] {
  return readLines(path).flatMap(parseLine);
}

/** Sets one value and keeps the rest of the file. A new file starts as a copy of .env.example. */
export function saveInEnvFile(path: string, name: string, value: string): void {
  const lines = readLines(existsSync(path) ? path : join(packageRoot, '.env.example'));
  const last = lines.findLastIndex((line) => parseLine(line)[0]?.[0] === name);
  if (last >= 0) lines[last] = `${name}=${value}`;
  else lines.unshift(`${name}=${value}`);
  try {
    writeFileSync(`${path}.new`, lines.join('\n'), { mode: 0o600 });
    renameSync(`${path}.new`, path);
  } catch (error) {
    throw new Problem(`Cannot write ${path} (${messageOf(error)}). Set ${name} in the environment instead.`);
  }
}

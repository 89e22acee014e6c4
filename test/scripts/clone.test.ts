import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const linesOf = (file: string) => readFileSync(file, 'utf8').split(/\r?\n/);

test("nothing uses Node.js's recursive copy, which can crash on Windows", () => {
  const files = ['bench', 'bin', 'commands', 'sandbox', 'scripts', 'src', 'test']
    .flatMap((root) => readdirSync(root, { recursive: true }).map((file) => join(root, `${file}`)))
    .filter((file) => /\.[jt]s$/.test(file));
  expect(files).toContain(join('scripts', 'build.js'));
  expect(files.filter((file) => /\bcp(Sync)?\(/.test(readFileSync(file, 'utf8')))).toEqual([]);
});

test('backups stay out of Git and out of the image', () => {
  expect(linesOf('.gitignore')).toContain('backups/');
  expect(linesOf('.dockerignore')).toContain('*');
  expect(linesOf('.dockerignore').filter((line) => /^!(backups|data|\*)/.test(line))).toEqual([]);
});

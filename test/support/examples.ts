import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../src/host/package.js';
import { scratchFolder } from './database.js';
import { BIN, launch, runNode } from './run.js';

/** The fenced blocks of one language on a page of the docs, each with the block that follows it. */
export function examplesIn(page: string, language: string) {
  const text = readFileSync(join(packageRoot, 'docs', page), 'utf8');
  const blocks = [...text.matchAll(/^```(\w+)\n(.*?)^```$/gms)];
  const examples = blocks.flatMap(([, each, code], index) =>
    each === language ? [{ code, next: blocks[index + 1]?.[2] }] : [],
  );
  if (examples.length === 0) throw new Error(`${page} has no ${language} example`);
  return examples;
}

/** An empty project that has the built package as a dependency. */
export function dependentProject(): string {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(packageRoot, join(folder, 'node_modules/harbor-clash'), 'junction');
  return folder;
}

export function runExample(code: string, ...args: string[]) {
  const folder = dependentProject();
  writeFileSync(join(folder, 'example.mjs'), code);
  return runNode(['example.mjs', ...args], folder);
}

/** Runs `harbor-clash` in a folder of its own, with this as all of its input. */
export function runPiped(args: string[], input: string, folder = scratchFolder()) {
  const { child, ended } = launch(process.execPath, [BIN, ...args], folder);
  child.stdin.end(input);
  return ended;
}

/** Runs a page's `harbor-clash ... <<'EOF'` example, and gives the output shown below it too. */
export async function runHereDocument(page: string) {
  const { code, next } = examplesIn(page, 'sh').find((example) => example.code.includes('<<'));
  const [, args, input] = code.match(/^harbor-clash (.*?) <<'EOF'\n(.*)EOF\n$/s);
  return { ...(await runPiped(args.split(' '), input)), shown: next };
}

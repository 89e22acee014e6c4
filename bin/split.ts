import { Problem } from '../src/host/problem.js';
import { openTerminal } from '../src/terminal/screen.js';
import { runLine } from '../src/terminal/split-calls.js';
import { SplitSea } from '../src/terminal/split-sea.js';
import { readText } from '../src/terminal/text-file.js';
import { SPLIT_SEA } from '../src/words/terminal.js';
import { exitWhenUnread, wholeNumber } from './terminal.js';

export interface SplitFlags {
  strategy?: string;
  seed?: string;
}

function attempt(sea: SplitSea, line: string, number?: number): boolean {
  try {
    runLine(sea, line);
    return true;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    console.error(SPLIT_SEA.error(error.message, number));
    return false;
  }
}

async function converse(sea: SplitSea): Promise<void> {
  const screen = openTerminal(console.log, { history: true });
  if (screen.attended) screen.write(SPLIT_SEA.welcome);
  for (;;) {
    const line = await screen.read(screen.attended ? SPLIT_SEA.prompt : '');
    if (typeof line !== 'string') return screen.close();
    attempt(sea, line);
  }
}

export async function split(file: string | undefined, { strategy, seed }: SplitFlags): Promise<void> {
  exitWhenUnread();
  const sea = new SplitSea({ strategy, seed: wholeNumber(seed) });
  if (file === undefined || file === '-') return converse(sea);
  const script = readText(file);
  if (script.trim() === '') throw new Problem(SPLIT_SEA.emptyFile(file));
  for (const [index, line] of script.split(/\r\n|\r|\n/).entries()) {
    if (!attempt(sea, line, index + 1)) process.exitCode = 1;
  }
}

import { cpus, loadavg } from 'node:os';
import { resolve } from 'node:path';
import { Argument, InvalidArgumentError, program } from 'commander';
import { cpu } from './speed/cpu.js';
import type { Measure, Row } from './speed/figures.js';
import { footprint } from './speed/footprint.js';
import { history } from './speed/history.js';
import { load } from './speed/load.js';
import { memory } from './speed/memory.js';
import { picture } from './speed/picture.js';
import { Rig } from './speed/rig.js';

const MEASURES: Record<string, Measure> = { cpu, picture, load, history, memory, footprint };

/** Each is a program beside this one, and runs only when it is named. */
const OTHERS = {
  computer: 'the skill and speed of the computer players',
  http: "the HTTP API's hardest requests",
  replay: 'the size and cost of replays and reviews',
  calibration: "how true the review's chances are",
  install: 'the memory and disk that installing takes',
};

function share(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= 10)) throw new InvalidArgumentError('Give a number above 0 and at most 10.');
  return value;
}

function print({ measure, result, target }: Row): void {
  const verdict = target ? ` [target ${target.text}: ${target.met ? 'met' : 'MISSED'}]` : '';
  console.log(`  ${measure}: ${result}${verdict}`);
  if (target && !target.met) process.exitCode = 1;
}

for (const [name, about] of Object.entries(OTHERS)) {
  program.command(name, about, { executableFile: `${name}.ts` });
}

await program
  .name('npm run bench --')
  .description('Measures the built bot through the Discord stand-in. Exits with 1 if a target is missed.')
  .addArgument(new Argument('[measures...]', 'all of them by default').choices(Object.keys(MEASURES)))
  .option('--scale <share>', 'of the full size, such as 0.1 for a quick look', share, 1)
  .option('--profile <folder>', "where to write a CPU profile of each of the bot's processes")
  .action(async (names: string[], { scale, profile }: { scale: number; profile?: string }) => {
    if (profile) Rig.nodeFlags = ['--cpu-prof', `--cpu-prof-dir=${resolve(profile)}`];
    console.log(`${cpus().length} × ${cpus()[0]?.model}, Node.js ${process.versions.node}`);
    if (scale < 1) console.log(`At ${scale} of the full size, for which the targets are set.`);
    for (const [name, measure] of Object.entries(MEASURES)) {
      if (names.length > 0 && !names.includes(name)) continue;
      console.log(`${name} (load average ${loadavg()[0]?.toFixed(1)})`);
      for (const row of await measure(scale)) print(row);
    }
  })
  .parseAsync();

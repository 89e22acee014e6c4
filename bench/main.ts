import { cpus, loadavg } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Argument, InvalidArgumentError, program } from 'commander';
import { arena } from './speed/arena.js';
import { cpu } from './speed/cpu.js';
import { pest, tournament } from './speed/crowding.js';
import { type Measure, print } from './speed/figures.js';
import { footprint } from './speed/footprint.js';
import { growth } from './speed/growth.js';
import { daily, history } from './speed/history.js';
import { capacity, load } from './speed/load.js';
import { memory } from './speed/memory.js';
import { picture } from './speed/picture.js';
import { raid } from './speed/raid.js';
import { builtIn, checkout, FLOOR, Rig } from './speed/rig.js';
import { stalls } from './speed/stalls.js';
import { taps } from './speed/taps.js';

const MEASURES: Record<string, Measure> = {
  taps,
  cpu,
  picture,
  load,
  capacity,
  pest,
  tournament,
  arena,
  raid,
  history,
  daily,
  stalls,
  memory,
  footprint,
  growth,
};
const CHECKOUT = fileURLToPath(new URL('..', import.meta.url));

interface Options {
  scale: number;
  profile?: string;
  build?: string;
  against?: string;
  postgres?: boolean;
  dismiss?: boolean;
}

/** Each is a program beside this one, and runs only when it is named. */
const OTHERS = {
  computer: 'the skill and speed of the computer players',
  fit: "new weights for the admiral's Arsenal moves",
  http: "the HTTP API's hardest requests",
  replay: 'the size and cost of replays and reviews',
  calibration: "how true the review's chances are",
  month: 'how well a small server is served over a simulated month',
  install: 'the memory and disk that installing takes',
};

function share(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= 10)) throw new InvalidArgumentError('Give a number above 0 and at most 10.');
  return value;
}

for (const [name, about] of Object.entries(OTHERS)) {
  program.command(name, about, { executableFile: `${name}.ts` });
}

await program
  .name('npm run bench --')
  // Otherwise this program would take a `--build` that is meant for one of the others.
  .enablePositionalOptions()
  .description('Measures the built bot through the Discord stand-in. Exits with 1 if a target is missed.')
  .addArgument(new Argument('[measures...]', 'all of them by default').choices(Object.keys(MEASURES)))
  .option('--scale <share>', 'of the full size, such as 0.1 for a quick look', share, 1)
  .option('--build <folder>', 'measure the bot of another checkout', checkout)
  .option(
    '--against <folder>',
    'compare `cpu` with the bot of another checkout, and not with the floor',
    checkout,
  )
  .option(
    '--postgres',
    'use a throwaway PostgreSQL server, except for `history`, `daily`, `stalls` and `growth`',
  )
  .option('--dismiss', 'have captains dismiss their private boards once they have placed')
  .option('--profile <folder>', "where to write a CPU profile of each of the bot's processes")
  .action(
    async (
      names: string[],
      { scale, profile, build = CHECKOUT, against, postgres = false, dismiss = false }: Options,
    ) => {
      const run = {
        scale,
        bot: builtIn(build, postgres),
        rival: against ? builtIn(against, postgres) : FLOOR,
      };
      Rig.dismisses = dismiss;
      if (profile) Rig.nodeFlags = ['--cpu-prof', `--cpu-prof-dir=${resolve(profile)}`];
      console.log(`${cpus().length} × ${cpus()[0]?.model}, Node.js ${process.versions.node}`);
      if (scale < 1) console.log(`At ${scale} of the full size, for which the targets are set.`);
      for (const [name, measure] of Object.entries(MEASURES)) {
        if (names.length > 0 && !names.includes(name)) continue;
        console.log(`${name} (load average ${loadavg()[0]?.toFixed(1)})`);
        for (const row of await measure(run)) print(row);
      }
    },
  )
  .parseAsync();

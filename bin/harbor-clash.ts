#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../src/host/package.js';
import { Problem } from '../src/host/problem.js';

// Each subcommand is imported when it runs, so that none waits for another's libraries to load.
const program = new Command('harbor-clash')
  .description('Battleship for Discord. Settings come from the environment or .env.')
  .version(version)
  .showHelpAfterError();

program
  .command('start')
  .description('run the Discord bot (the default)')
  .action(async () => (await import('./start.js')).start());

program
  .command('doctor')
  .description('check the settings, Discord, the database and this machine, even while the bot runs')
  .action(async () => (await import('./doctor.js')).doctor());

program
  .command('stats')
  .description("count servers, active captains and matches, and give the database's size")
  .action(async () => (await import('./stats.js')).stats());

program
  .command('block')
  .description('block a user or a server, even while the bot runs')
  .argument('[id]', 'its Discord ID; without it, list those that are blocked')
  .action(async (id: string | undefined) => {
    const { block, listBlocks } = await import('./block.js');
    await (id === undefined ? listBlocks() : block(id));
  });

program
  .command('unblock')
  .description('lift a block')
  .argument('<id>', "the user's or server's Discord ID")
  .action(async (id: string) => (await import('./block.js')).unblock(id));

program
  .command('play')
  .description('play in this terminal, with a friend or against the computer')
  .option('--mode <mode>', 'harbor (the default), classic, salvo, sea-battle, split or arsenal')
  .option('--size <n>', 'the width of the grid')
  .option('--fleet <lengths...>', 'vessel lengths, like 5,4,3')
  .option('--no-touching', 'vessels may not touch, even at a corner')
  .option('--computer <level>', 'Captain 2 is the computer: cadet, captain or admiral')
  .option('--seed <n>', "fix random fleets and the computer's moves")
  .option('--load <file>', 'resume a saved game')
  .action(async (flags) => (await import('./play.js')).play(flags));

program
  .command('split')
  .description('set up a split sea with calls such as initGame(6), and watch it played')
  .argument('[file]', 'a file of calls; without it, a prompt')
  .option('--strategy <name>', 'random (the default), cadet, captain or admiral')
  .option('--seed <n>', 'fix the shots')
  .action(async (file: string | undefined, flags) => (await import('./split.js')).split(file, flags));

program
  .command('serve')
  .description('serve solo games over HTTP, for browsers and shooting programs')
  .action(async () => (await import('./serve.js')).serve());

program
  .command('backup')
  .description('copy the database to a new SQLite file, even while the bot runs')
  .argument('<file>', 'the file to write')
  .action(async (file: string) => (await import('./copies.js')).backup(file));

program
  .command('restore')
  .description('put a backup in place of the SQLite database, which is kept; stop the bot first')
  .argument('<file>', 'the backup')
  .action(async (file: string) => (await import('./copies.js')).restore(file));

program
  .command('transfer')
  .description('copy the SQLite database into an empty PostgreSQL one, and verify it')
  .argument('<url>', 'postgresql://user:password@host:5432/database')
  .action(async (url: string) => (await import('./copies.js')).transfer(url));

// `start` is not made commander's default command, which would take a mistyped command for an argument.
const args = process.argv.slice(2);
const isBare = args.every((arg) => arg === '--');

try {
  await program.parseAsync(isBare ? ['start'] : args, { from: 'user' });
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  console.error(error.message);
  process.exit(1);
}

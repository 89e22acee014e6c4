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
  .command('start', { isDefault: true })
  .description('run the Discord bot (the default)')
  .action(async () => (await import('./start.js')).start());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  console.error(error.message);
  process.exit(1);
}

import { Command, InvalidArgumentError } from 'commander';
import { startDemo } from './demo.js';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

const program = new Command('npm run demo --')
  .description('Play the bot in a browser, against a local stand-in for Discord.')
  .option('--port <number>', 'the port to listen on (default: any free one)', parsePort)
  .option('--slow', "start with 50 to 800 ms of delay on each of the bot's calls")
  .parse();
const { port, slow = false } = program.opts<{ port?: number; slow?: boolean }>();

const demo = await startDemo(port).catch((error: NodeJS.ErrnoException) =>
  program.error(
    error.code === 'EADDRINUSE' ? 'That port is in use. Pick another, or leave --port out.' : error.message,
  ),
);

demo.network.slow = slow;
demo.discord.onCall(() => {
  for (const violation of demo.discord.violations.splice(0))
    console.error(`Discord would refuse ${violation}`);
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, demo.stop);

console.log(
  `The demo is ready. Open it in a browser:\n\n  ${demo.url}\n\nCtrl+C stops it and discards its matches.`,
);

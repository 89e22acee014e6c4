import { expect, vi } from 'vitest';
import type { StandIn } from '../../sandbox/stand-in.js';
import { scratchFolder } from '../support/database.js';
import { BIN, launch } from '../support/run.js';

export const settingsFor = (discord: StandIn) => ({
  DISCORD_API_URL: discord.apiUrl,
  DISCORD_TOKEN: discord.token,
});

/** Starts the built bot, and waits for nothing. */
export function launchBot(discord: StandIn, env: NodeJS.ProcessEnv = {}, folder = scratchFolder()) {
  const { child, seen, ended } = launch(process.execPath, [BIN], folder, { ...settingsFor(discord), ...env });
  return {
    seen,
    folder,
    says: (text: string | RegExp) =>
      vi.waitFor(() => expect(seen.stdout + seen.stderr).toMatch(text), 30_000),
    stop() {
      child.kill('SIGTERM');
      return ended;
    },
  };
}

export async function runningBot(...args: Parameters<typeof launchBot>) {
  const bot = launchBot(...args);
  await bot.says('is running as');
  return bot;
}

/** Stands in for the machine. */
export function machine({ disk = 5e9, memory = 2e9, free = 1e9 }) {
  return `--import=data:text/javascript,${encodeURIComponent(`
    import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    fs.statfsSync = () => ({ bavail: ${disk}, bsize: 1 });
    syncBuiltinESMExports();
    process.constrainedMemory = () => ${memory};
    process.availableMemory = () => ${free};`)}`;
}

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as prompts from '@clack/prompts';
import { saveInEnvFile } from '../../host/env-file.js';
import { packageRoot } from '../../host/package.js';
import { Problem } from '../../host/problem.js';
import { cleanToken, ENV_FILE } from '../../host/settings.js';

const TOKEN_STEPS = [
  '1. Open https://discord.com/developers/applications and pick your application, or press New Application.',
  '2. On its Bot page, press Reset Token and copy the token.',
].join('\n');

const NO_TOKEN = 'DISCORD_TOKEN is not set. Harbor Clash needs a bot token to sign in to Discord.';

/** The demo comes with the clone, and not with the installed package or the image. */
const TRIAL = existsSync(join(packageRoot, 'sandbox')) ? 'npm run demo' : 'npx harbor-clash play';
const TRIAL_HINT = `To try the game first, with no Discord account: ${TRIAL}`;

/** What to tell a host who cannot be asked. */
function instructions(fault: string): Problem {
  const misnamed = ['.env.txt', 'env', 'env.txt'].find((name) => existsSync(name));
  const lastStep =
    misnamed && !existsSync(ENV_FILE)
      ? `3. Rename ${misnamed} to ${ENV_FILE}, and check that it has the line DISCORD_TOKEN=your-token`
      : `3. Put the line DISCORD_TOKEN=your-token in ${resolve(ENV_FILE)}, or set it in the environment.`;
  return new Problem([fault, '', TOKEN_STEPS, lastStep, '', TRIAL_HINT].join('\n'));
}

/** Loads discord.js only now, so that a missing token or a mistake in the settings is reported at once. */
async function faultIn(token: string, apiUrl: string | undefined): Promise<string | undefined> {
  return (await import('./token.js')).faultInToken(token, apiUrl);
}

/** The guided set-up: asks until Discord accepts a token, and saves it. */
export async function askForToken(apiUrl: string | undefined): Promise<string> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) throw instructions(NO_TOKEN);
  prompts.intro('Harbor Clash needs a Discord bot token');
  prompts.log.message(`${TOKEN_STEPS}\n\n${TRIAL_HINT}`);
  for (;;) {
    const pasted = await prompts.password({
      message: 'Paste the token',
      validate: (value) => (value?.trim() ? undefined : 'Paste the token, or press Ctrl+C to leave.'),
    });
    if (typeof pasted !== 'string') throw new Problem('Set-up cancelled. Nothing was saved.');
    const token = cleanToken(pasted);
    const fault = await faultIn(token, apiUrl);
    if (fault === undefined) {
      saveInEnvFile(ENV_FILE, 'DISCORD_TOKEN', token);
      prompts.outro(`Discord accepted it. Saved in ${resolve(ENV_FILE)}`);
      return token;
    }
    prompts.log.error(`${fault} Copy it again from the Bot page.`);
  }
}

/** Resolves with the token if there is one and Discord accepts it. */
export async function verifyToken(token: string | undefined, apiUrl: string | undefined): Promise<string> {
  if (token === undefined) throw instructions(NO_TOKEN);
  const fault = await faultIn(token, apiUrl);
  if (fault !== undefined) throw instructions(`DISCORD_TOKEN is wrong. ${fault}`);
  return token;
}

import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, fieldOf } from './errors.js';
import { version } from './package.js';
import { Problem } from './problem.js';

const DISCORD_API = 'https://discord.com/api';
const TIMEOUT_MS = 10_000;
const RETRY_DELAYS_MS = [250, 1000];

export const TOKEN_STEPS = [
  '1. Open https://discord.com/developers/applications and pick your application, or press New Application.',
  '2. On its Bot page, press Reset Token and copy the token.',
].join('\n');

export class WrongToken extends Problem {}

/** The values on the neighbouring pages of Discord's portal are often copied by mistake. */
function mistakenFor(token: string): string {
  if (/^\d{17,20}$/.test(token)) return ' It looks like the Application ID.';
  if (/^[\da-f]{64}$/.test(token)) return ' It looks like the Public Key.';
  if (/^[\w-]{32}$/.test(token)) return ' It looks like the Client Secret.';
  return '';
}

/** The HTTP status, or why there was none. */
async function ask(apiUrl: string, token: string): Promise<number | string> {
  try {
    const response = await fetch(`${apiUrl}/v10/gateway/bot`, {
      headers: { authorization: `Bot ${token}`, 'user-agent': `DiscordBot (harbor-clash, ${version})` },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.status;
  } catch (error) {
    return codeOf(fieldOf(error, 'cause')) || 'no answer';
  }
}

/** Resolves if Discord accepts the token. Unlike a login, this spends none of the bot's daily sessions. */
export async function checkToken(token: string, apiUrl = DISCORD_API): Promise<void> {
  if (!/^[\w.=+/-]+$/.test(token)) {
    throw new WrongToken('The token has spaces, quotes or other characters that no token has.');
  }
  let answer = await ask(apiUrl, token);
  for (const delay of RETRY_DELAYS_MS) {
    if (typeof answer === 'number' && answer < 500 && answer !== 429) break;
    await sleep(delay);
    answer = await ask(apiUrl, token);
  }
  if (answer === 200) return;
  if (answer === 401) throw new WrongToken(`Discord rejected the token.${mistakenFor(token)}`);
  const reason = typeof answer === 'number' ? `HTTP ${answer}` : answer;
  const suspect = apiUrl === DISCORD_API ? 'https://discordstatus.com' : 'DISCORD_API_URL';
  throw new Problem(
    `Cannot reach Discord at ${new URL(apiUrl).host} (${reason}). Check the network connection, any firewall and ${suspect}, then start again.`,
  );
}

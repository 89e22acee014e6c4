import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, fieldOf } from './errors.js';
import { version } from './package.js';
import { Problem } from './problem.js';

const DISCORD_API = 'https://discord.com/api';
const TIMEOUT_MS = 10_000;
const RETRY_DELAYS_MS = [250, 1000];
/** A longer rate limit is reported instead of waited out. */
const MAX_WAIT_MS = 5000;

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

interface Answer {
  /** The HTTP status, or why there was none. */
  readonly status: number | string;
  readonly retryAfterMs?: number | undefined;
}

async function ask(apiUrl: string, token: string): Promise<Answer> {
  try {
    const response = await fetch(`${apiUrl}/v10/gateway/bot`, {
      headers: { authorization: `Bot ${token}`, 'user-agent': `DiscordBot (harbor-clash, ${version})` },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    const seconds = Number(response.headers.get('retry-after'));
    return { status: response.status, retryAfterMs: seconds > 0 ? seconds * 1000 : undefined };
  } catch (error) {
    return { status: codeOf(fieldOf(error, 'cause')) || 'no answer' };
  }
}

function isWorthRepeating({ status, retryAfterMs = Number.POSITIVE_INFINITY }: Answer): boolean {
  return status === 429 ? retryAfterMs <= MAX_WAIT_MS : typeof status === 'string' || status >= 500;
}

function rateLimited({ retryAfterMs }: Answer): Problem {
  const wait = retryAfterMs ? `${Math.ceil(retryAfterMs / 60_000)} min` : 'an hour';
  return new Problem(
    `Discord is limiting requests from this machine (HTTP 429), so the token could not be checked. Wait ${wait}, then start again. On a shared host, other bots on the same IP address can cause this: if it keeps happening, ask for another address.`,
  );
}

/** Resolves if Discord accepts the token. Unlike a login, this spends none of the bot's daily sessions. */
export async function checkToken(token: string, apiUrl = DISCORD_API): Promise<void> {
  if (!/^[\w.=+/-]+$/.test(token)) {
    throw new WrongToken('The token has spaces, quotes or other characters that no token has.');
  }
  let answer = await ask(apiUrl, token);
  for (const delay of RETRY_DELAYS_MS) {
    if (!isWorthRepeating(answer)) break;
    await sleep(answer.status === 429 ? answer.retryAfterMs : delay);
    answer = await ask(apiUrl, token);
  }
  const { status } = answer;
  if (status === 200) return;
  if (status === 401) throw new WrongToken(`Discord rejected the token.${mistakenFor(token)}`);
  if (status === 429) throw rateLimited(answer);
  const reason = typeof status === 'number' ? `HTTP ${status}` : status;
  const suspect = apiUrl === DISCORD_API ? 'https://discordstatus.com' : 'DISCORD_API_URL';
  throw new Problem(
    `Cannot reach Discord at ${new URL(apiUrl).host} (${reason}). Check the network connection, any firewall and ${suspect}, then start again.`,
  );
}

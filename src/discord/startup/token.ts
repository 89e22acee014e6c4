import { setTimeout as sleep } from 'node:timers/promises';
import { DefaultRestOptions, REST, Routes } from 'discord.js';
import { fieldOf } from '../../host/errors.js';
import { Problem } from '../../host/problem.js';
import { Throttled } from '../transport/failures.js';
import { REST_OPTIONS } from '../transport/rest.js';

const TIMEOUT_MS = 10_000;
const RETRY_DELAYS_MS = [250, 1000];

/** A client for the checks that are made without a running bot. */
export function restFor(token: string, api: string = DefaultRestOptions.api): REST {
  return new REST({ ...REST_OPTIONS, api, timeout: TIMEOUT_MS }).setToken(token);
}

/** The values on the neighbouring pages of Discord's portal are often copied by mistake. */
function mistakenFor(token: string): string {
  if (/^\d{17,20}$/.test(token)) return ' It looks like the Application ID.';
  if (/^[\da-f]{64}$/.test(token)) return ' It looks like the Public Key.';
  if (/^[\w-]{32}$/.test(token)) return ' It looks like the Client Secret.';
  return '';
}

function rateLimited({ waitMs }: Throttled): Problem {
  const wait = waitMs ? `${Math.ceil(waitMs / 60_000)} min` : 'an hour';
  return new Problem(
    `Discord is limiting requests from this machine (HTTP 429), so the token could not be checked. Wait ${wait}, then start again. On a shared host, other bots on the same IP address can cause this: if it keeps happening, ask for another address.`,
  );
}

function unreachable(api: string, reason: string): Problem {
  const suspect = api === DefaultRestOptions.api ? 'https://discordstatus.com' : 'DISCORD_API_URL';
  return new Problem(
    `Cannot reach Discord at ${new URL(api).host} (${reason}). Check the network connection, any firewall and ${suspect}, then start again.`,
  );
}

/**
 * Why the token will not do, or undefined if Discord accepts it. Throws if Discord cannot be asked. Unlike a
 * login, this spends none of the bot's daily sessions.
 */
export async function faultInToken(token: string, apiUrl: string | undefined): Promise<string | undefined> {
  if (!/^[\w.=+/-]+$/.test(token))
    return 'The token has spaces, quotes or other characters that no token has.';
  const rest = restFor(token, apiUrl);
  for (let attempt = 0; ; attempt++) {
    try {
      await rest.get(Routes.gatewayBot());
      return undefined;
    } catch (error) {
      if (error instanceof Throttled) throw rateLimited(error);
      const [status, code] = [fieldOf(error, 'status'), fieldOf(error, 'code')];
      if (status === 401 && typeof code === 'number')
        return `Discord rejected the token.${mistakenFor(token)}`;
      const delay = RETRY_DELAYS_MS[attempt];
      if (delay === undefined || Number(status) < 500) {
        const silence = typeof code === 'string' ? code : 'no answer';
        throw unreachable(rest.options.api, status ? `HTTP ${status}` : silence);
      }
      await sleep(delay);
    }
  }
}

import { Routes } from 'discord.js';
import { z } from 'zod';
import type { Settings } from '../../host/settings.js';
import { type BotApi, read } from '../transport/api.js';

/** Discord's count of today's gateway logins. It resets the token of a bot that uses them all. */
export interface Logins {
  readonly total: number;
  readonly remaining: number;
  readonly resetAfterMs: number;
  /** Each shard logs in once, so starting the whole bot uses this many logins. */
  readonly shardCount: number;
}

/** More starts than this in one day are treated as a crash loop. */
const STARTS_WITHOUT_PAUSE = 50;
/** The share of the day's logins that is kept back for a running bot to reconnect with. */
const RESERVE = 0.1;

const gatewaySchema = z.object({
  shards: z.int(),
  session_start_limit: z.object({ total: z.int(), remaining: z.int(), reset_after: z.number() }),
});

export async function readLogins(api: BotApi, { shards }: Pick<Settings, 'shards'>): Promise<Logins> {
  const gateway = gatewaySchema.parse(await read(api, Routes.gatewayBot()));
  const { total, remaining, reset_after } = gateway.session_start_limit;
  return { total, remaining, resetAfterMs: reset_after, shardCount: shards?.count ?? gateway.shards };
}

/**
 * Milliseconds to wait so that the logins last until Discord renews them. Discord keeps the count, so this
 * works after any crash, and on a host that keeps no file between starts.
 */
export function pauseBeforeLogin({ total, remaining, resetAfterMs, shardCount }: Logins): number {
  if (total - remaining < Math.min(STARTS_WITHOUT_PAUSE * shardCount, total / 2)) return 0;
  const startsLeft = Math.floor((remaining - total * RESERVE) / shardCount);
  return Math.ceil(resetAfterMs / Math.max(1, startsLeft));
}

export function pauseWarning(logins: Logins): string {
  const minutes = Math.ceil(pauseBeforeLogin(logins) / 60_000);
  return `${logins.remaining} of today's ${logins.total} logins are left, and Discord resets a token that spends them all, so a start now waits up to ${minutes} min. Look in the log for what keeps restarting the bot.`;
}

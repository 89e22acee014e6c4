import { ApplicationIntegrationType, Routes } from 'discord.js';
import { z } from 'zod';
import { type Settings, webLink } from '../../host/settings.js';
import { INVITE_PERMISSIONS } from '../parts/permissions.js';
import { type BotApi, read } from '../transport/api.js';

/** What the host has set in Discord's Developer Portal. */
export type Application = z.infer<typeof applicationSchema>;

const applicationSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    bot_public: z.boolean().catch(false),
    terms_of_service_url: webLink.optional().catch(undefined),
    privacy_policy_url: webLink.optional().catch(undefined),
    interactions_endpoint_url: z.string().nullish(),
    integration_types_config: z.record(z.string(), z.unknown()).nullish(),
  })
  .transform((portal) => ({
    id: portal.id,
    name: portal.name,
    allowsUserInstall: ApplicationIntegrationType.UserInstall in (portal.integration_types_config ?? {}),
    hasEndpoint: Boolean(portal.interactions_endpoint_url),
    /** Whether anyone may invite the bot, and not only its owner. */
    isPublic: portal.bot_public,
    termsUrl: portal.terms_of_service_url,
    privacyUrl: portal.privacy_policy_url,
  }));

export async function readApplication(api: BotApi): Promise<Application> {
  return applicationSchema.parse(await read(api, Routes.currentApplication()));
}

/** Built by hand, because discord.js's `generateInvite` would point at DISCORD_API_URL. */
function authorizeUrl({ id }: Application, query: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${id}&${query}`;
}

export function inviteUrl(application: Application): string {
  return authorizeUrl(application, `scope=bot+applications.commands&permissions=${INVITE_PERMISSIONS}`);
}

export function installUrl(application: Application): string {
  return authorizeUrl(application, 'integration_type=1&scope=applications.commands');
}

export function portalUrl({ id }: Application, page: 'information' | 'installation'): string {
  return `https://discord.com/developers/applications/${id}/${page}`;
}

export function endpointWarning(application: Application): string {
  return `This application has an Interactions Endpoint URL, so Discord sends every command and button there, and the bot hears none. Clear that field and save, at ${portalUrl(application, 'information')}`;
}

/** Discord's count of today's gateway logins. It resets the token of a bot that uses them all. */
interface Logins {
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

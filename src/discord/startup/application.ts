import { ApplicationIntegrationType, Routes } from 'discord.js';
import { z } from 'zod';
import { webLink } from '../../host/settings.js';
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

import { ApplicationIntegrationType, RequestMethod, Routes } from 'discord.js';
import { z } from 'zod';
import { webLink } from '../../host/settings.js';
import { INVITE_PERMISSIONS } from '../parts/permissions.js';
import { type Api, withRetries } from '../transport/api.js';

export type BotApi = Pick<Api, 'asBot'>;

/** What the host has set in Discord's Developer Portal. */
export interface Application {
  readonly id: string;
  readonly name: string;
  readonly allowsUserInstall: boolean;
  readonly hasEndpoint: boolean;
  /** Whether anyone may invite the bot, and not only its owner. */
  readonly isPublic: boolean;
  readonly termsUrl: string | undefined;
  readonly privacyUrl: string | undefined;
}

const applicationSchema = z.object({
  id: z.string(),
  name: z.string(),
  bot_public: z.boolean().catch(false),
  terms_of_service_url: webLink.optional().catch(undefined),
  privacy_policy_url: webLink.optional().catch(undefined),
  interactions_endpoint_url: z.string().nullish(),
  integration_types_config: z.record(z.string(), z.unknown()).nullish(),
});

export async function readApplication(api: BotApi): Promise<Application> {
  const { id, name, ...portal } = applicationSchema.parse(
    await withRetries(() => api.asBot({ method: RequestMethod.Get, fullRoute: Routes.currentApplication() })),
  );
  return {
    id,
    name,
    allowsUserInstall: ApplicationIntegrationType.UserInstall in (portal.integration_types_config ?? {}),
    hasEndpoint: Boolean(portal.interactions_endpoint_url),
    isPublic: portal.bot_public,
    termsUrl: portal.terms_of_service_url,
    privacyUrl: portal.privacy_policy_url,
  };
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

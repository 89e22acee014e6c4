import { reject } from '../checks/rejection.js';
import type { ApiRequest } from './request.js';

const IDENTIFIES_A_DAY = 1000;

export function getGateway({ world, gatewayUrl }: ApiRequest): object {
  const session_start_limit = {
    total: IDENTIFIES_A_DAY,
    remaining: Math.max(0, IDENTIFIES_A_DAY - world.identifies),
    reset_after: 86_400_000,
    max_concurrency: 16,
  };
  return { url: gatewayUrl, shards: world.settings.shards, session_start_limit };
}

export function getApplication({ world: { bot, application } }: ApiRequest): object {
  return {
    id: bot.id,
    name: bot.name,
    description: '',
    icon: null,
    bot,
    bot_public: application.isPublic,
    terms_of_service_url: application.termsUrl,
    privacy_policy_url: application.privacyUrl,
    flags: 0,
    interactions_endpoint_url: application.interactionsEndpointUrl ?? null,
    integration_types_config: Object.fromEntries(application.installs.map((type) => [type, {}])),
  };
}

export function getUser({ world, param }: ApiRequest): object {
  return param('user_id') === '@me'
    ? world.bot
    : (world.users.get(param('user_id')) ?? reject('unknown-user'));
}

export function getMember({ world, param }: ApiRequest): object {
  const guild = world.guilds.get(param('guild_id'));
  if (!guild?.hasBot) reject('unknown-guild');
  const user = world.users.get(param('user_id'));
  return user && guild.members.has(user) ? guild.memberJson(user) : reject('unknown-member');
}

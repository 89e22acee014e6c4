import * as application from './application.js';
import * as channels from './channels.js';
import * as commands from './commands.js';
import * as interactions from './interactions.js';
import type { Handler } from './request.js';
import * as threads from './threads.js';

const REPLY = '/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}';
const MESSAGE = '/channels/{channel_id}/messages/{message_id}';
const COMMANDS = '/applications/{application_id}/commands';
const GUILD_COMMANDS = '/applications/{application_id}/guilds/{guild_id}/commands';

/** Paths are spelt as in Discord's OpenAPI description. */
const TABLE = [
  ['callback', 'POST', '/interactions/{interaction_id}/{interaction_token}/callback', interactions.callback],
  ['followUp', 'POST', '/webhooks/{webhook_id}/{webhook_token}', interactions.followUp],
  ['getReply', 'GET', REPLY, interactions.getReply],
  ['editReply', 'PATCH', REPLY, interactions.editReply],
  ['deleteReply', 'DELETE', REPLY, interactions.deleteReply],
  ['createMessage', 'POST', '/channels/{channel_id}/messages', channels.createMessage],
  ['listMessages', 'GET', '/channels/{channel_id}/messages', channels.listMessages],
  ['getMessage', 'GET', MESSAGE, channels.getMessage],
  ['editMessage', 'PATCH', MESSAGE, channels.editMessage],
  ['deleteMessage', 'DELETE', MESSAGE, channels.deleteMessage],
  ['startThread', 'POST', `${MESSAGE}/threads`, threads.startThread],
  ['startThread', 'POST', '/channels/{channel_id}/threads', threads.startBareThread],
  ['getChannel', 'GET', '/channels/{channel_id}', channels.getChannel],
  ['editChannel', 'PATCH', '/channels/{channel_id}', threads.editChannel],
  ['openDm', 'POST', '/users/@me/channels', channels.openDm],
  ['getUser', 'GET', '/users/{user_id}', application.getUser],
  ['getMember', 'GET', '/guilds/{guild_id}/members/{user_id}', application.getMember],
  ['getGateway', 'GET', '/gateway/bot', application.getGateway],
  ['getApplication', 'GET', '/applications/@me', application.getApplication],
  ['getApplication', 'GET', '/oauth2/applications/@me', application.getApplication],
  ['getCommands', 'GET', COMMANDS, commands.getCommands],
  ['getCommands', 'GET', GUILD_COMMANDS, commands.getCommands],
  ['putCommands', 'PUT', COMMANDS, commands.putCommands],
  ['putCommands', 'PUT', GUILD_COMMANDS, commands.putCommands],
] as const;

export type RouteName = (typeof TABLE)[number][0];

export interface Route {
  name: RouteName;
  method: string;
  template: string;
  pattern: RegExp;
  handle: Handler;
  /** Whether it takes the bot's token, and so counts against the global rate limit. */
  global: boolean;
}

const ROUTES: Route[] = TABLE.map(([name, method, template, handle]) => ({
  name,
  method,
  template,
  pattern: new RegExp(`^${template.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
  handle,
  global: !template.includes('_token}'),
}));

export function findRoute(method: string, path: string): Route | undefined {
  return ROUTES.find((route) => route.method === method && route.pattern.test(path));
}

import { InteractionContextType as Context, ApplicationIntegrationType as Install } from 'discord.js';
import type { Channel } from './channel.js';
import type { User } from './user.js';

/** Who installed the app, as in an interaction's `authorizing_integration_owners`. */
export type Owners = { [Type in Install]?: string | undefined };

/**
 * The installs that let this person reach the app here. A button or form brings along the owners of the
 * interaction that made it, which is how someone who installed nothing can answer.
 */
export function ownersOf(user: User, channel: Channel, inherited: Owners = {}): Owners {
  const own = user.hasApp ? user.id : undefined;
  if (channel.guild?.hasCommands)
    return { [Install.GuildInstall]: channel.guild.id, [Install.UserInstall]: own };
  if (channel.context === Context.BotDM) {
    return { [Install.GuildInstall]: user.hasMetBot ? '0' : undefined, [Install.UserInstall]: own };
  }
  return { [Install.UserInstall]: inherited[Install.UserInstall] ?? own };
}

/** Whether the app is here only as someone's own. */
export function isExternal(owners: Owners): boolean {
  return owners[Install.GuildInstall] === undefined;
}

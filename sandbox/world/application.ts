import { ApplicationIntegrationType as Install } from 'discord.js';

/** What the host has set in the developer portal. */
export class Application {
  /** While one is set, no interaction reaches the gateway. */
  interactionsEndpointUrl: string | null | undefined;
  /** Whether people may add the app to their own accounts. */
  userInstall = false;
  /** Whether anyone may invite the bot. */
  isPublic = true;
  termsUrl: string | undefined;
  privacyUrl: string | undefined;

  get installs(): Install[] {
    return this.userInstall ? [Install.GuildInstall, Install.UserInstall] : [Install.GuildInstall];
  }
}

import { SlashCommandBuilder } from '@discordjs/builders';
import { ApplicationIntegrationType, InteractionContextType } from 'discord.js';

export function serverCommand(name: string, description: string): SlashCommandBuilder {
  return new SlashCommandBuilder()
    .setName(name)
    .setDescription(description)
    .setIntegrationTypes(ApplicationIntegrationType.GuildInstall)
    .setContexts(InteractionContextType.Guild);
}

/** One that also works in a DM with the bot. */
export function anywhereCommand(name: string, description: string): SlashCommandBuilder {
  return serverCommand(name, description).setContexts(
    InteractionContextType.Guild,
    InteractionContextType.BotDM,
  );
}

import {
  SlashCommandBooleanOption,
  SlashCommandBuilder,
  SlashCommandIntegerOption,
  SlashCommandStringOption,
  SlashCommandSubcommandBuilder,
  SlashCommandUserOption,
} from '@discordjs/builders';
import {
  ApplicationIntegrationType,
  type AutocompleteInteraction,
  type ChatInputCommandInteraction,
  InteractionContextType,
  Locale,
  type UserContextMenuCommandInteraction,
} from 'discord.js';
import { commandText, ENGLISH, LANGUAGES, languageFor } from '../locales/catalogue.js';
import { type PlainKey, wordsIn } from '../locales/words.js';
import type { Context } from './answering/context.js';
import type { Definition } from './startup/registration.js';

type Builder = { readonly name: string; toJSON(): Definition };

export interface Command {
  readonly definition: Builder;
  run(context: Context<ChatInputCommandInteraction>): Promise<void>;
  suggest?(context: Context<AutocompleteInteraction>): Promise<void>;
  /** The same command in a person's Apps menu. */
  readonly onUser?: {
    readonly definition: Builder;
    run(context: Context<UserContextMenuCommandInteraction>): Promise<void>;
  };
}

export type Options = ChatInputCommandInteraction['options'];

const { Guild, BotDM, PrivateChannel } = InteractionContextType;
const { GuildInstall, UserInstall } = ApplicationIntegrationType;

/** Where a command may be used at most. Registration narrows this to what the application allows. */
export const ANYWHERE = { contexts: [Guild, BotDM, PrivateChannel], installs: [GuildInstall, UserInstall] };

/** Discord refuses a locale that it lacks, and itself shows Spain's Spanish to Latin America. */
const LOCALES = Object.values(Locale).filter(
  (locale) =>
    languageFor(locale) !== ENGLISH && (locale !== Locale.SpanishLATAM || LANGUAGES.includes(locale)),
);

function translationsOf(key: PlainKey): Record<string, string> {
  const texts = LOCALES.map((locale) => [locale, commandText(languageFor(locale), key)]);
  return Object.fromEntries(texts.filter(([, text]) => text));
}

interface Describable {
  setName(name: string): unknown;
  setDescription(description: string): unknown;
  setDescriptionLocalizations(descriptions: Record<string, string>): unknown;
}

/** Names stay English, so that friends and docs agree. Descriptions are in every language. */
export function described<T extends Describable>(builder: T, name: string, key: PlainKey): T {
  builder.setName(name);
  builder.setDescription(wordsIn(null)(key));
  builder.setDescriptionLocalizations(translationsOf(key));
  return builder;
}

export function serverCommand(name: string, key: PlainKey): SlashCommandBuilder {
  return described(new SlashCommandBuilder(), name, key).setIntegrationTypes(GuildInstall).setContexts(Guild);
}

export function anywhereCommand(name: string, key: PlainKey): SlashCommandBuilder {
  return serverCommand(name, key).setIntegrationTypes(ANYWHERE.installs).setContexts(ANYWHERE.contexts);
}

export function subcommand(name: string, key: PlainKey): SlashCommandSubcommandBuilder {
  return described(new SlashCommandSubcommandBuilder(), name, key);
}

export function textOption(name: string, key: PlainKey): SlashCommandStringOption {
  return described(new SlashCommandStringOption(), name, key);
}

export function numberOption(name: string, key: PlainKey): SlashCommandIntegerOption {
  return described(new SlashCommandIntegerOption(), name, key);
}

export function flagOption(name: string, key: PlainKey): SlashCommandBooleanOption {
  return described(new SlashCommandBooleanOption(), name, key);
}

export function userOption(name: string, key: PlainKey): SlashCommandUserOption {
  return described(new SlashCommandUserOption(), name, key);
}

export function choiceOption<T extends string>(
  name: string,
  key: PlainKey,
  values: readonly T[],
  labelOf: (value: T) => PlainKey,
): SlashCommandStringOption {
  const choices = values.map((value) => {
    const label = labelOf(value);
    return { name: wordsIn(null)(label), name_localizations: translationsOf(label), value };
  });
  return textOption(name, key).addChoices(choices);
}

export function chosen<T extends string>(
  options: Pick<Options, 'getString'>,
  name: string,
  values: readonly T[],
): T | null {
  return values.find((value) => value === options.getString(name)) ?? null;
}

/** Everything that is registered with Discord. */
export function definitionsOf(commands: readonly Command[]): Definition[] {
  return commands.flatMap(({ definition, onUser }) => [
    definition.toJSON(),
    ...(onUser ? [onUser.definition.toJSON()] : []),
  ]);
}

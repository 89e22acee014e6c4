import type {
  AutocompleteInteraction,
  ChatInputCommandInteraction,
  Client,
  Interaction,
  RESTPostAPIChatInputApplicationCommandsJSONBody,
} from 'discord.js';
import type { ReviewPool } from '../review/index.js';
import type { Place } from '../service/lookup.js';
import type { Caller, Service } from '../service/service.js';
import type { Announcer } from './announcer.js';
import type { CommandLinks } from './command-links.js';
import type { DmBoards } from './dm-boards.js';
import type { Responder } from './transport/responder.js';

/** What lives as long as the bot. */
export interface Harbor {
  readonly client: Client;
  readonly service: Service;
  readonly announcer: Announcer;
  readonly dms: DmBoards;
  readonly studio: ReviewPool;
  readonly links: CommandLinks;
}

/** One interaction being handled. */
export interface Call<I extends Interaction = Interaction> extends Harbor {
  readonly interaction: I;
  readonly caller: Caller;
  readonly place: Place;
  readonly reply: Responder;
}

export interface Command {
  readonly definition: { readonly name: string; toJSON(): RESTPostAPIChatInputApplicationCommandsJSONBody };
  run(call: Call<ChatInputCommandInteraction>): Promise<void>;
  suggest?(call: Call<AutocompleteInteraction>): Promise<void>;
}

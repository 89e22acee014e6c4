import { ComponentType, Locale, ApplicationCommandOptionType as OptionType } from 'discord.js';
import { z } from 'zod';
import type { Option } from '../checks/command-body.js';
import type { ModalBody } from '../checks/components.js';
import type { Answer, Channel, Message, Modal, User } from '../stand-in.js';
import { type Arguments, offers } from '../world/command-box.js';
import type { HeldCopy } from '../world/message.js';
import { valuesOf } from './shown-commands.js';

const typed = { name: z.string(), options: z.record(z.string(), z.string()) };
const onMessage = { message: z.string(), customId: z.string() };

const action = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('command'), ...typed }),
  z.object({ kind: z.literal('autocomplete'), ...typed, focused: z.string() }),
  z.object({ kind: z.literal('press'), ...onMessage }),
  z.object({ kind: z.literal('select'), ...onMessage, values: z.array(z.string()) }),
  z.object({ kind: z.literal('submit'), fields: z.array(z.string()) }),
  z.object({ kind: z.literal('dismiss'), message: z.string() }),
  z.object({ kind: z.literal('language'), locale: z.enum(Locale) }),
]);

export type PageAction = z.infer<typeof action>;

/** What the page must show beyond the messages, which reach it by themselves. */
export interface Outcome {
  problem?: string;
  modal?: ModalBody;
  choices?: Answer['choices'];
}

/** The page is a moment behind, so a tap may land on a button that an edit has just removed. Discord delivers it. */
function copyOffering(message: Message, customId: string): HeldCopy {
  const version = [...message.history, message].findLast(({ rows }) =>
    rows
      .flatMap((row) => row.components)
      .some((it) => it.type === ComponentType.Button && it.custom_id === customId && !it.disabled),
  );
  return { ...message.copy(), rows: (version ?? message).rows };
}

/** Carries out what a visitor does as one of the people. */
export class Actions {
  readonly #openModals = new Map<User, Modal>();

  async perform(person: User, channel: Channel, body: unknown): Promise<Outcome> {
    try {
      const answer = await this.#act(person, channel, action.parse(body));
      if (answer?.kind === 'unanswered') return { problem: 'The application did not respond.' };
      if (!answer?.modal) return { choices: answer?.choices };
      this.#openModals.set(person, answer.modal);
      const { custom_id, title, components } = answer.modal;
      return { modal: { custom_id, title, components } };
    } catch (error) {
      return { problem: error instanceof Error ? error.message : String(error) };
    }
  }

  #act(person: User, channel: Channel, it: PageAction): Promise<Answer> | undefined {
    if (it.kind === 'command') return person.command(channel, it.name, this.#read(person, channel, it));
    if (it.kind === 'autocomplete') {
      return person.autocomplete(channel, it.name, this.#read(person, channel, it), it.focused);
    }
    if (it.kind === 'language') {
      person.locale = it.locale;
      return undefined;
    }
    if (it.kind === 'submit') {
      const modal = this.#openModals.get(person);
      if (!modal) throw new Error('That form is no longer open.');
      return person.submit(modal, it.fields);
    }
    const message = channel.messagesById.get(it.message);
    if (!message?.visibleTo(person)) throw new Error('That message is gone.');
    if (it.kind === 'press') return person.press(copyOffering(message, it.customId), it.customId);
    if (it.kind === 'select') {
      // The page shows a menu of people as a menu whose values are their ids.
      const picked = person.world.users.get(it.values[0] ?? '');
      return picked ? person.pick(message, picked) : person.select(message, it.values, it.customId);
    }
    if (message.ephemeral) message.delete();
    return undefined;
  }

  #read(person: User, channel: Channel, line: { name: string; options: Record<string, string> }): Arguments {
    const known = offers(person, channel).find((offer) => offer.name === line.name)?.options;
    return Object.fromEntries(
      Object.entries(line.options).map(([name, text]) => {
        const option = known?.find((it) => it.name === name);
        return [name, option ? this.#readValue(option, text, person, channel) : text];
      }),
    );
  }

  #readValue(option: Option, text: string, person: User, channel: Channel): Arguments[string] {
    const values = [...valuesOf(option, person, channel)];
    const isNumber = option.type === OptionType.Integer || option.type === OptionType.Number;
    if (values.length === 0) return isNumber && text ? Number(text) : text;
    const plain = (words: unknown): string => String(words).replace(/^[@#]/, '').toLowerCase();
    const found = values.find((pair) => pair.map(plain).includes(plain(text)));
    if (!found)
      throw new Error(`For ${option.name}, pick one of: ${values.map(([name]) => name).join(', ')}.`);
    return found[1];
  }
}

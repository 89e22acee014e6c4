import { ChannelType, ComponentType, InteractionType, type LocaleString } from 'discord.js';
import { Channel } from './channel.js';
import { type Arguments, pickApp, resolved, typeCommand } from './command-box.js';
import { type Owners, ownersOf } from './installs.js';
import { type Action, type Answer, Interaction, type Modal } from './interaction.js';
import { type HeldCopy, labelOf, type Message } from './message.js';
import type { World } from './world.js';

/** A person at a Discord client. An action that the client would not allow throws. */
export class User {
  readonly id: string;
  /** Always ASCII, whatever the display name, and kept through a rename. */
  readonly username: string;
  locale: LocaleString = 'en-US';
  /** Whether the app is installed to this person's account. */
  hasApp = false;
  /** Whether they have ever shared a server with the bot, which opens its commands in their DM. */
  hasMetBot = false;
  /** False refuses the bot's DMs. */
  acceptsDms = true;
  readonly #dms = new Map<User, Channel>();

  constructor(
    readonly world: World,
    public name: string,
    readonly bot: boolean,
  ) {
    this.id = world.nextId();
    const plain = name.toLowerCase().replace(/[^a-z\d_]/g, '');
    this.username = plain.length >= 2 ? plain.slice(0, 32) : `user${world.users.size}`;
    world.users.set(this.id, this);
  }

  /** This person's DM channel with the bot. */
  get dm(): Channel {
    return this.dmWith(this.world.bot);
  }

  dmWith(other: User): Channel {
    const withBot = other === this.world.bot;
    const dm =
      this.#dms.get(other) ??
      new Channel(this.world, {
        name: withBot ? `${this.name}'s DMs` : `${this.name} and ${other.name}`,
        type: ChannelType.DM,
        owner: withBot ? this : undefined,
        people: [this, other],
      });
    this.#dms.set(other, dm);
    other.#dms.set(this, dm);
    return dm;
  }

  installApp(): void {
    if (!this.world.application.userInstall) throw new Error('Set application.userInstall first.');
    this.hasApp = true;
    this.world.emit('change');
  }

  /** Changes the display name. The bot learns of it at this person's next action. */
  rename(name: string): void {
    this.name = name;
    this.world.emit('change');
  }

  get mention(): string {
    return `<@${this.id}>`;
  }

  sees(channel: Channel): Message[] {
    return channel.messages.filter((message) => message.visibleTo(this));
  }

  dms(): Message[] {
    return this.sees(this.dm);
  }

  /** `name` includes any subcommand, as in `admin settings`. */
  async command(channel: Channel, name: string, options: Arguments = {}): Promise<Answer> {
    const typed = typeCommand(this, channel, name, options);
    return this.#act({ type: InteractionType.ApplicationCommand, channel, ...typed });
  }

  /** Picks an entry in the Apps menu of `target`. */
  async useApp(channel: Channel, name: string, target: User): Promise<Answer> {
    const picked = pickApp(this, channel, name, target);
    return this.#act({ type: InteractionType.ApplicationCommand, channel, ...picked });
  }

  /** The cursor is in the last option given, unless `focused` names another. */
  async autocomplete(
    channel: Channel,
    name: string,
    options: Arguments,
    focused = Object.keys(options).at(-1),
  ): Promise<Answer> {
    const { data } = typeCommand(this, channel, name, options, focused);
    return this.#act({ type: InteractionType.ApplicationCommandAutocomplete, channel, data });
  }

  /** Presses the button with that label, or else with that custom id. */
  async press(message: Message | HeldCopy, label: string): Promise<Answer> {
    const buttons = controlsOf(message).filter((it) => it.type === ComponentType.Button);
    const button =
      buttons.find((it) => labelOf(it) === label) ?? buttons.find((it) => it.custom_id === label);
    if (!button) throw new Error(`No button "${label}" among [${buttons.map(labelOf).join(', ')}].`);
    if (button.disabled || !button.custom_id) throw new Error(`The button "${label}" is disabled or a link.`);
    return this.#use(message, { component_type: button.type, custom_id: button.custom_id });
  }

  /** Picks by value or label, in the first menu that offers them all, or in the one with that custom id. */
  async select(message: Message | HeldCopy, picks: string[], customId?: string): Promise<Answer> {
    for (const menu of controlsOf(message).filter((it) => it.type === ComponentType.StringSelect)) {
      if (menu.disabled || (customId && customId !== menu.custom_id)) continue;
      const values = picks.flatMap(
        (pick) => menu.options.find((it) => it.value === pick || it.label === pick)?.value ?? [],
      );
      if (
        values.length === picks.length &&
        picks.length >= menu.min_values &&
        picks.length <= menu.max_values
      ) {
        return this.#use(message, { component_type: menu.type, custom_id: menu.custom_id, values });
      }
    }
    throw new Error(`No enabled menu takes [${picks.join(', ')}].`);
  }

  /** Picks a person in the message's menu of people. */
  async pick(message: Message | HeldCopy, person: User): Promise<Answer> {
    const menu = controlsOf(message).find((it) => it.type === ComponentType.UserSelect);
    if (!menu || menu.disabled) throw new Error('No enabled menu takes a person.');
    const { channel } = 'original' in message ? message.original : message;
    return this.#use(message, {
      component_type: menu.type,
      custom_id: menu.custom_id,
      values: [person.id],
      resolved: resolved(channel, { person }),
    });
  }

  /** `fields` are keyed by label or custom id, or listed in the form's order. */
  async submit(modal: Modal, fields: Record<string, string> | string[]): Promise<Answer> {
    const { user, channel, source, owners, typed: earlier } = modal.openedBy.action;
    if (user !== this) throw new Error(`${this.name} was not shown that form.`);
    const components = modal.components.map(({ type, label, component: input }, index) => {
      const typed = Array.isArray(fields) ? fields[index] : (fields[label] ?? fields[input.custom_id]);
      const value = typed ?? input.value ?? '';
      const fits = value
        ? value.length >= input.min_length && value.length <= input.max_length
        : !input.required;
      if (!fits) throw new Error(`The field "${label}" does not take ${value.length} characters.`);
      return { type, component: { type: input.type, custom_id: input.custom_id, value } };
    });
    const data = { custom_id: modal.custom_id, components };
    const typed = { ...earlier };
    for (const { component } of components) typed[component.custom_id] = component.value;
    return this.#act({ type: InteractionType.ModalSubmit, channel, source, data, typed }, owners);
  }

  #use(message: Message | HeldCopy, data: object): Promise<Answer> {
    const source = 'original' in message ? message.original : message;
    if (!source.visibleTo(this)) throw new Error(`${this.name} cannot see that message.`);
    return this.#act(
      { type: InteractionType.MessageComponent, channel: source.channel, source, data },
      source.origin.owners,
    );
  }

  #act(action: Omit<Action, 'user' | 'owners'>, inherited?: Owners): Promise<Answer> {
    const { channel } = action;
    if (!channel.readableBy(this)) throw new Error(`${this.name} cannot see #${channel.name}.`);
    if (channel.archived || channel.locked) throw new Error(`#${channel.name} is archived or locked.`);
    return new Interaction({ ...action, user: this, owners: ownersOf(this, channel, inherited) }).answer;
  }

  toJSON(): object {
    const { id, name, bot } = this;
    return {
      id,
      username: bot ? name : this.username,
      global_name: name,
      discriminator: '0',
      avatar: null,
      bot,
    };
  }
}

function controlsOf({ rows }: Message | HeldCopy): Message['rows'][number]['components'] {
  return rows.flatMap((row) => row.components);
}

import { randomUUID } from 'node:crypto';
import { type InteractionType, PermissionsBitField } from 'discord.js';
import type { Choice } from '../checks/command-body.js';
import type { ModalBody } from '../checks/components.js';
import type { Channel } from './channel.js';
import { isExternal, type Owners } from './installs.js';
import type { Invocation, Message, Typed } from './message.js';
import type { User } from './user.js';

const TOKEN_LIFE_MS = 15 * 60_000;
const IN_A_PRIVATE_CHAT = PermissionsBitField.resolve(['AttachFiles', 'EmbedLinks', 'MentionEveryone']);

export interface Modal extends ModalBody {
  openedBy: Interaction;
}

/** What came of a person's action. */
export interface Answer {
  /** `deferred` means that the bot acknowledged and then showed nothing. */
  kind: 'reply' | 'update' | 'deleted' | 'modal' | 'choices' | 'deferred' | 'unanswered';
  interaction: Interaction;
  message?: Message;
  /** The message's text at the moment of the answer; empty when there is no message. */
  text: string;
  modal?: Modal;
  choices?: Choice[];
}

export interface Action {
  type: InteractionType;
  user: User;
  channel: Channel;
  data: object;
  /** The message whose button or menu was used. */
  source?: Message | undefined;
  invocation?: Invocation | undefined;
  typed?: Typed | undefined;
  owners: Owners;
}

/** One action on its way to the bot, and the token that the bot answers it with. */
export class Interaction {
  readonly id: string;
  readonly token = randomUUID();
  /** By Discord's clock. */
  readonly createdAt: number;
  readonly answer: Promise<Answer>;
  /** The messages that the token may edit. */
  readonly messages = new Map<string, Message>();
  original: Message | undefined;
  acknowledged = false;
  followUps = 0;
  /** After a fault or a redelivery, a second acknowledgement is not the bot's mistake. */
  mayRepeat = false;
  #revoked = false;
  #timer: NodeJS.Timeout;
  #resolve: (answer: Answer) => void = () => {};

  constructor(readonly action: Action) {
    const { world } = action.channel;
    this.id = world.nextId();
    this.createdAt = world.settings.now();
    this.answer = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    this.#timer = setTimeout(() => this.expire(), world.settings.deadlineMs);
    for (const [token, old] of world.interactions) {
      if (old.#age < 2 * TOKEN_LIFE_MS) break;
      world.interactions.delete(token);
    }
    world.interactions.set(this.token, this);
    this.#deliver();
  }

  get #age(): number {
    return this.action.channel.world.settings.now() - this.createdAt;
  }

  get expired(): boolean {
    const life = this.acknowledged ? TOKEN_LIFE_MS : this.action.channel.world.settings.deadlineMs;
    return this.#revoked || this.#age > life;
  }

  /** Someone's own app is bound by that person's permissions. These do not say that the bot's token works. */
  get appPermissions(): bigint {
    const { user, channel, owners } = this.action;
    if (!channel.guild) return IN_A_PRIVATE_CHAT;
    return channel.grantedTo(isExternal(owners) ? user : channel.world.bot);
  }

  /** Whether every new message of this token turns ephemeral. */
  get forcedPrivate(): boolean {
    const { user, channel, owners } = this.action;
    if (channel.forcesPrivate) return true;
    if (!channel.guild || !isExternal(owners)) return false;
    return !channel.permits(user, 'UseExternalApps') || !channel.writableBy(user);
  }

  expire(): void {
    this.#revoked = true;
    this.settle(this.acknowledged ? 'deferred' : 'unanswered');
  }

  redeliver(): void {
    this.mayRepeat = true;
    this.#deliver();
  }

  /** Keeps the person waiting for the real answer. */
  defer(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settle('deferred'), this.action.channel.world.settings.patienceMs);
  }

  /** Only the first call counts. */
  settle(kind: Answer['kind'], shown: Pick<Answer, 'message' | 'modal' | 'choices'> = {}): void {
    clearTimeout(this.#timer);
    this.#resolve({ kind, interaction: this, text: shown.message?.text ?? '', ...shown });
  }

  #deliver(): void {
    const { type, user, channel, data, source, owners } = this.action;
    const { world, guild } = channel;
    const installed = Object.values(owners).some(Boolean);
    if (!installed || guild?.available === false || world.application.interactionsEndpointUrl) return;
    const permissions = String(channel.permissionsOf(user));
    const who = guild
      ? {
          guild_id: guild.id,
          guild_locale: guild.locale,
          guild: { id: guild.id, locale: guild.locale, features: guild.features },
          member: { ...guild.memberJson(user), permissions },
        }
      : { user: user.toJSON() };
    const payload = {
      id: this.id,
      application_id: world.bot.id,
      token: this.token,
      version: 1,
      type,
      data,
      ...who,
      channel_id: channel.id,
      channel: channel.toJSON(),
      message: source?.toJSON(),
      context: channel.context,
      app_permissions: String(this.appPermissions),
      locale: user.locale,
      entitlements: [],
      authorizing_integration_owners: owners,
      attachment_size_limit: 10 * 2 ** 20,
    };
    world.emit('dispatch', 'INTERACTION_CREATE', payload, guild);
    world.emit('change');
  }
}

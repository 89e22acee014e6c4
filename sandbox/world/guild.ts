import { ChannelType, type PermissionResolvable, PermissionsBitField } from 'discord.js';
import type { Command } from '../checks/command-body.js';
import { Channel } from './channel.js';
import { User } from './user.js';
import type { World } from './world.js';

/** What @everyone may do, the bot included. */
const EVERYONE = PermissionsBitField.resolve([
  'ViewChannel',
  'SendMessages',
  'EmbedLinks',
  'AttachFiles',
  'ReadMessageHistory',
  'CreatePublicThreads',
  'SendMessagesInThreads',
  'UseApplicationCommands',
  'Connect',
]);

const CHANNEL_TYPES = {
  text: ChannelType.GuildText,
  voice: ChannelType.GuildVoice,
  forum: ChannelType.GuildForum,
} as const;

interface Role {
  id: string;
  permissions: bigint;
}

export class Guild {
  readonly id: string;
  readonly members = new Set<User>();
  /** Threads too. */
  readonly channels = new Set<Channel>();
  commands: Command[] = [];
  available = true;
  /** A member's extra permissions are a role that only they hold. */
  readonly #roles = new Map<User, Role>();
  readonly #ownerId: string;
  readonly #joinedAt: string;

  constructor(
    readonly world: World,
    readonly name: string,
  ) {
    this.#ownerId = world.nextId();
    this.id = world.nextId();
    this.#joinedAt = new Date(world.settings.now()).toISOString();
    world.guilds.set(this.id, this);
    this.addBot();
  }

  get hasBot(): boolean {
    return this.members.has(this.world.bot);
  }

  /** Whether the app's commands are installed here. */
  get hasCommands(): boolean {
    return this.hasBot;
  }

  get reachesBot(): boolean {
    return this.hasBot && this.available;
  }

  addChannel(name = 'general', kind: keyof typeof CHANNEL_TYPES = 'text'): Channel {
    const channel = new Channel(this.world, { name, type: CHANNEL_TYPES[kind], guild: this });
    this.world.dispatch('CHANNEL_CREATE', channel.toJSON(), this);
    return channel;
  }

  /** Adds a new person by name, or one who exists already. */
  addMember(who: string | User, extras: { bot?: boolean; permissions?: PermissionResolvable } = {}): User {
    const user = typeof who === 'string' ? new User(this.world, who, extras.bot ?? false) : who;
    this.members.add(user);
    if (extras.permissions) this.grant(user, extras.permissions);
    return user;
  }

  removeMember(user: User): void {
    this.members.delete(user);
  }

  /** Sets what a member, or the bot, may do beyond what everyone may. */
  grant(user: User, permissions: PermissionResolvable): void {
    const old = this.#roles.get(user);
    const role = {
      id: old?.id ?? this.world.nextId(),
      permissions: PermissionsBitField.resolve(permissions),
    };
    this.#roles.set(user, role);
    const event = old ? 'GUILD_ROLE_UPDATE' : 'GUILD_ROLE_CREATE';
    this.world.dispatch(event, { guild_id: this.id, role: roleJson(role) }, this);
    if (user === this.world.bot) {
      this.world.dispatch('GUILD_MEMBER_UPDATE', { guild_id: this.id, ...this.memberJson(user) }, this);
    }
  }

  permissionsOf(user: User): bigint {
    return this.members.has(user) ? EVERYONE | (this.#roles.get(user)?.permissions ?? 0n) : 0n;
  }

  addBot(): void {
    this.members.add(this.world.bot);
    this.world.dispatch('GUILD_CREATE', this.toJSON(), this);
  }

  removeBot(): void {
    this.world.dispatch('GUILD_DELETE', { id: this.id }, this);
    this.members.delete(this.world.bot);
  }

  startOutage(): void {
    this.world.dispatch('GUILD_DELETE', { id: this.id, unavailable: true }, this);
    this.available = false;
  }

  endOutage(): void {
    this.available = true;
    this.world.dispatch('GUILD_CREATE', this.toJSON(), this);
  }

  memberJson(user: User): object {
    const role = this.#roles.get(user);
    return {
      user: user.toJSON(),
      roles: role ? [role.id] : [],
      nick: null,
      joined_at: this.#joinedAt,
      flags: 0,
    };
  }

  /** As at start-up: no member but the bot, and no archived thread. */
  toJSON(): object {
    const channels = [...this.channels];
    return {
      id: this.id,
      name: this.name,
      owner_id: this.#ownerId,
      unavailable: false,
      joined_at: this.#joinedAt,
      preferred_locale: 'en-US',
      member_count: this.members.size,
      members: [this.memberJson(this.world.bot)],
      roles: [{ id: this.id, permissions: EVERYONE }, ...this.#roles.values()].map(roleJson),
      channels: channels.filter((it) => !it.parent).map((it) => it.toJSON()),
      threads: channels.filter((it) => it.parent && !it.archived).map((it) => it.toJSON()),
      features: [],
      emojis: [],
      stickers: [],
    };
  }
}

function roleJson({ id, permissions }: Role): object {
  return { id, name: `role ${id}`, permissions: String(permissions), position: 0, flags: 0 };
}

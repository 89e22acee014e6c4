import {
  ChannelType,
  GuildFeature,
  type LocaleString,
  type PermissionResolvable,
  PermissionsBitField,
} from 'discord.js';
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
  'UseExternalApps',
  'Connect',
]);

const CHANNEL_TYPES = {
  text: ChannelType.GuildText,
  announcement: ChannelType.GuildAnnouncement,
  voice: ChannelType.GuildVoice,
  forum: ChannelType.GuildForum,
} as const;

interface Role {
  id: string;
  permissions: bigint;
}

export interface GuildOptions {
  /** False is a server without the app; `commands` one that installed its commands and no bot. */
  bot?: boolean | 'commands';
}

export class Guild {
  readonly id: string;
  readonly members = new Set<User>();
  readonly nicknames = new Map<User, string>();
  /** Threads too. */
  readonly channels = new Set<Channel>();
  commands: Command[] = [];
  available = true;
  /** True keeps its GUILD_CREATE from a bot that signs in, until `endOutage`. Its interactions still arrive. */
  loadsLate = false;
  /** True refuses every upload here. */
  uploadsLimited = false;
  /** Whether Discord accepts each upload but stores nothing, and so reports its size as 0. */
  losesUploads = false;
  /** Where Discord greets new members. The bot learns of it when it next receives the server. */
  systemChannel: Channel | null = null;
  #commandsOnly: boolean;
  #locale: LocaleString = 'en-US';
  #community = false;
  /** A member's extra permissions are a role that only they hold. */
  readonly #roles = new Map<User, Role>();
  readonly #ownerId: string;
  readonly #joinedAt: string;

  constructor(
    readonly world: World,
    readonly name: string,
    { bot = true }: GuildOptions = {},
  ) {
    this.#commandsOnly = bot === 'commands';
    this.#ownerId = world.nextId();
    this.id = world.nextId();
    this.#joinedAt = new Date(world.settings.now()).toISOString();
    world.guilds.set(this.id, this);
    if (bot === true) this.addBot();
  }

  get locale(): LocaleString {
    return this.#locale;
  }

  set locale(locale: LocaleString) {
    this.#locale = locale;
    this.world.dispatch('GUILD_UPDATE', this.#profile(), this);
  }

  get community(): boolean {
    return this.#community;
  }

  set community(community: boolean) {
    this.#community = community;
    this.world.dispatch('GUILD_UPDATE', this.#profile(), this);
  }

  get features(): GuildFeature[] {
    return this.#community ? [GuildFeature.Community] : [];
  }

  get hasBot(): boolean {
    return this.members.has(this.world.bot);
  }

  /** Whether the app's commands are installed here. */
  get hasCommands(): boolean {
    return this.hasBot || this.#commandsOnly;
  }

  get reachesBot(): boolean {
    return this.hasBot && this.available;
  }

  addChannel(name = 'general', kind: keyof typeof CHANNEL_TYPES = 'text'): Channel {
    const channel = new Channel(this.world, { name, type: CHANNEL_TYPES[kind], guild: this });
    channel.announce('CREATE');
    return channel;
  }

  /** Adds a new person by name, or one who exists already. */
  addMember(who: string | User, extras: { bot?: boolean; permissions?: PermissionResolvable } = {}): User {
    const user = typeof who === 'string' ? new User(this.world, who, extras.bot ?? false) : who;
    this.members.add(user);
    user.hasMetBot ||= this.hasBot;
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
      for (const channel of this.channels) channel.announce('UPDATE');
    }
  }

  permissionsOf(user: User): bigint {
    return this.members.has(user) ? this.grantedTo(user) : 0n;
  }

  grantedTo(user: User): bigint {
    return EVERYONE | (this.#roles.get(user)?.permissions ?? 0n);
  }

  addBot(): void {
    this.members.add(this.world.bot);
    for (const member of this.members) member.hasMetBot = true;
    this.world.dispatch('GUILD_CREATE', this.toJSON(), this);
  }

  removeBot(): void {
    this.world.dispatch('GUILD_DELETE', { id: this.id }, this);
    this.members.delete(this.world.bot);
    this.#commandsOnly = false;
  }

  startOutage(): void {
    this.world.dispatch('GUILD_DELETE', { id: this.id, unavailable: true }, this);
    this.available = false;
  }

  endOutage(): void {
    this.available = true;
    this.loadsLate = false;
    this.world.dispatch('GUILD_CREATE', this.toJSON(), this);
  }

  memberJson(user: User): object {
    const role = this.#roles.get(user);
    return {
      user: user.toJSON(),
      roles: role ? [role.id] : [],
      nick: this.nicknames.get(user) ?? null,
      joined_at: this.#joinedAt,
      flags: 0,
    };
  }

  #profile(): object {
    const { id, name, features, locale } = this;
    return {
      id,
      name,
      features,
      owner_id: this.#ownerId,
      preferred_locale: locale,
      system_channel_id: this.systemChannel?.id ?? null,
    };
  }

  /** As at start-up: no member but the bot, and no archived thread. */
  toJSON(): object {
    const channels = [...this.channels];
    return {
      ...this.#profile(),
      unavailable: false,
      joined_at: this.#joinedAt,
      member_count: this.members.size,
      members: [this.memberJson(this.world.bot)],
      roles: [{ id: this.id, permissions: EVERYONE }, ...this.#roles.values()].map(roleJson),
      channels: channels.filter((it) => !it.parent).map((it) => it.toGatewayJson()),
      threads: channels
        .filter((it) => it.parent && !it.archived && it.readableBy(this.world.bot))
        .map((it) => it.toGatewayJson()),
      emojis: [],
      stickers: [],
    };
  }
}

function roleJson({ id, permissions }: Role): object {
  return { id, name: `role ${id}`, permissions: String(permissions), position: 0, flags: 0 };
}

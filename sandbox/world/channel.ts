import {
  ChannelType,
  InteractionContextType as Context,
  OverwriteType,
  type PermissionResolvable,
  PermissionsBitField,
} from 'discord.js';
import type { Guild } from './guild.js';
import type { Message } from './message.js';
import type { User } from './user.js';
import type { World } from './world.js';

const { Flags, All } = PermissionsBitField;
const IN_A_DM = PermissionsBitField.resolve([
  'ViewChannel',
  'SendMessages',
  'EmbedLinks',
  'AttachFiles',
  'ReadMessageHistory',
  'UseApplicationCommands',
]);
const OBFUSCATED = 1 << 17;

interface Place {
  name: string;
  type: ChannelType;
  id?: string;
  guild?: Guild | undefined;
  parent?: Channel;
  owner?: User | undefined;
  people?: User[];
}

/** A guild channel, a thread, a DM or a group DM. */
export class Channel {
  readonly id: string;
  readonly type: ChannelType;
  readonly guild: Guild | undefined;
  /** Only a thread has one. */
  readonly parent: Channel | undefined;
  /** Who started the thread, or whose DM with the bot this is. */
  readonly owner: User | undefined;
  /** Who is in a DM, a group DM or a private thread. */
  readonly people: Set<User>;
  readonly messagesById = new Map<string, Message>();
  readonly messagesByNonce = new Map<string, Message>();
  /** When the bot last edited messages here that were over an hour old. */
  oldEditsAt: number[] = [];
  name: string;
  archived = false;
  locked = false;
  deleted = false;
  /** True turns every answer here private, though no permission hints at it. */
  forcesPrivate = false;
  readonly #overwrites = new Map<User | 'everyone', { allow: bigint; deny: bigint }>();

  constructor(
    readonly world: World,
    place: Place,
  ) {
    this.id = place.id ?? world.nextId();
    this.name = place.name;
    this.type = place.type;
    this.guild = place.guild;
    this.parent = place.parent;
    this.owner = place.owner;
    this.people = new Set(place.people);
    world.channels.set(this.id, this);
    this.guild?.channels.add(this);
  }

  /** Oldest first, ephemeral ones included. */
  get messages(): Message[] {
    return [...this.messagesById.values()];
  }

  get threads(): Channel[] {
    return [...(this.guild?.channels ?? [])].filter((it) => it.parent === this);
  }

  get context(): Context {
    if (this.guild) return Context.Guild;
    return this.people.has(this.world.bot) ? Context.BotDM : Context.PrivateChannel;
  }

  get publicThreadType(): ChannelType {
    return this.type === ChannelType.GuildAnnouncement
      ? ChannelType.AnnouncementThread
      : ChannelType.PublicThread;
  }

  /** In a forum, this is a post. A thread started from a message takes that message's id. */
  addThread(name = 'thread', owner?: User, id = this.world.nextId()): Channel {
    const type = this.publicThreadType;
    const thread = new Channel(this.world, { id, name, type, guild: this.guild, parent: this, owner });
    thread.announce('CREATE');
    return thread;
  }

  /** The first member started it. The bot is in it only if it is listed. */
  addPrivateThread(name: string, members: User[]): Channel {
    const place = { name, guild: this.guild, parent: this, owner: members[0], people: members };
    const thread = new Channel(this.world, { ...place, type: ChannelType.PrivateThread });
    thread.announce('CREATE');
    return thread;
  }

  /** Tells the bot, which hears nothing of other people's chats or of a thread that it cannot view. */
  announce(change: 'CREATE' | 'UPDATE' | 'DELETE'): void {
    const { world, guild, parent } = this;
    if (guild && (!parent || this.permits(world.bot, 'ViewChannel'))) {
      const data = { ...this.toGatewayJson(), newly_created: change === 'CREATE' };
      world.dispatch(`${parent ? 'THREAD' : 'CHANNEL'}_${change}`, data, guild);
    } else world.emit('change');
  }

  update(
    changes: Partial<Record<'archived' | 'locked', boolean | undefined> & { name: string | undefined }>,
  ): void {
    this.name = changes.name ?? this.name;
    this.archived = changes.archived ?? this.archived;
    this.locked = changes.locked ?? this.locked;
    this.announce('UPDATE');
  }

  archive(): void {
    this.update({ archived: true });
  }

  lock(): void {
    this.update({ archived: true, locked: true });
  }

  reopen(): void {
    this.update({ archived: false, locked: false });
  }

  delete(): void {
    for (const thread of this.threads) thread.delete();
    this.announce('DELETE');
    this.deleted = true;
    this.world.channels.delete(this.id);
    this.guild?.channels.delete(this);
    this.world.emit('change');
  }

  allow(who: User | 'everyone', permissions: PermissionResolvable): void {
    this.#overwrite(who, PermissionsBitField.resolve(permissions), 0n);
  }

  deny(who: User | 'everyone', permissions: PermissionResolvable): void {
    this.#overwrite(who, 0n, PermissionsBitField.resolve(permissions));
  }

  #overwrite(who: User | 'everyone', allow: bigint, deny: bigint): void {
    if (this.parent || !this.guild) throw new Error('Threads and DMs have no permissions of their own.');
    const old = this.#overwrites.get(who) ?? { allow: 0n, deny: 0n };
    this.#overwrites.set(who, { allow: (old.allow & ~deny) | allow, deny: (old.deny & ~allow) | deny });
    this.update({});
  }

  permissionsOf(user: User): bigint {
    if (!this.guild) return this.people.has(user) ? IN_A_DM : 0n;
    if (!this.guild.members.has(user)) return 0n;
    const bits = this.grantedTo(user);
    const shutOut = this.type === ChannelType.PrivateThread && !this.people.has(user);
    return shutOut && !(bits & Flags.ManageThreads) ? 0n : bits;
  }

  /** What roles and overwrites give, whether or not the user is in the server or the thread. */
  grantedTo(user: User): bigint {
    if (this.parent) return this.parent.grantedTo(user);
    let bits = this.guild?.grantedTo(user) ?? 0n;
    if (bits & Flags.Administrator) return All;
    for (const overwrite of [this.#overwrites.get('everyone'), this.#overwrites.get(user)]) {
      if (overwrite) bits = (bits & ~overwrite.deny) | overwrite.allow;
    }
    return bits & Flags.ViewChannel ? bits : 0n;
  }

  permits(user: User, permissions: PermissionResolvable): boolean {
    const needed = PermissionsBitField.resolve(permissions);
    return !this.deleted && (this.permissionsOf(user) & needed) === needed;
  }

  /** Reading a voice channel's chat takes Connect too. */
  readableBy(user: User): boolean {
    return this.permits(
      user,
      this.type === ChannelType.GuildVoice ? ['ViewChannel', 'Connect'] : 'ViewChannel',
    );
  }

  writableBy(user: User): boolean {
    return this.permits(user, this.parent ? 'SendMessagesInThreads' : 'SendMessages');
  }

  /** A channel that the bot cannot view reaches it with no name, and as if nobody could view it. */
  toGatewayJson(): object {
    const { bot, settings } = this.world;
    if (this.parent && this.people.has(bot) && this.permits(bot, 'ViewChannel')) {
      const join_timestamp = new Date(settings.now()).toISOString();
      return { ...this.toJSON(), member: { id: this.id, user_id: bot.id, join_timestamp, flags: 0 } };
    }
    if (this.permits(bot, 'ViewChannel')) return this.toJSON();
    const hidden = {
      id: this.guild?.id,
      type: OverwriteType.Role,
      allow: '0',
      deny: String(Flags.ViewChannel),
    };
    return { ...this.toJSON(), name: '___hidden___', flags: OBFUSCATED, permission_overwrites: [hidden] };
  }

  toJSON(): object {
    const { id, type, name, guild, parent, owner, archived, locked } = this;
    if (!guild) {
      const recipients = [...this.people].filter((it) => !it.bot).map((it) => it.toJSON());
      return type === ChannelType.DM ? { id, type, recipients } : { id, type, recipients, name, icon: null };
    }
    const common = { id, type, name, guild_id: guild.id, parent_id: parent?.id ?? null, flags: 0 };
    if (parent) {
      const since = new Date(this.world.settings.now()).toISOString();
      const thread_metadata = { archived, locked, auto_archive_duration: 1440, archive_timestamp: since };
      return { ...common, owner_id: owner?.id, thread_metadata };
    }
    const permission_overwrites = [...this.#overwrites].map(([who, { allow, deny }]) => ({
      id: who === 'everyone' ? guild.id : who.id,
      type: who === 'everyone' ? OverwriteType.Role : OverwriteType.Member,
      allow: String(allow),
      deny: String(deny),
    }));
    return { ...common, position: 0, permission_overwrites };
  }
}

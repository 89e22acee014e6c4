import { ChannelType, OverwriteType, type PermissionResolvable, PermissionsBitField } from 'discord.js';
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

interface Place {
  name: string;
  type: ChannelType;
  id?: string;
  guild?: Guild | undefined;
  parent?: Channel;
  owner?: User | undefined;
}

/** A guild channel, a thread or a DM. */
export class Channel {
  readonly id: string;
  readonly type: ChannelType;
  readonly guild: Guild | undefined;
  /** Only a thread has one. */
  readonly parent: Channel | undefined;
  /** Who started the thread, or whose DM this is. */
  readonly owner: User | undefined;
  readonly messagesById = new Map<string, Message>();
  readonly messagesByNonce = new Map<string, Message>();
  name: string;
  archived = false;
  locked = false;
  deleted = false;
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

  /** In a forum, this is a post. A thread started from a message takes that message's id. */
  addThread(name = 'thread', owner?: User, id = this.world.nextId()): Channel {
    const type = ChannelType.PublicThread;
    const thread = new Channel(this.world, { id, name, type, guild: this.guild, parent: this, owner });
    this.world.dispatch('THREAD_CREATE', { ...thread.toJSON(), newly_created: true }, this.guild);
    return thread;
  }

  update(
    changes: Partial<Record<'archived' | 'locked', boolean | undefined> & { name: string | undefined }>,
  ): void {
    this.name = changes.name ?? this.name;
    this.archived = changes.archived ?? this.archived;
    this.locked = changes.locked ?? this.locked;
    this.world.dispatch(this.parent ? 'THREAD_UPDATE' : 'CHANNEL_UPDATE', this.toJSON(), this.guild);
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
    this.deleted = true;
    this.world.channels.delete(this.id);
    this.guild?.channels.delete(this);
    this.world.dispatch(this.parent ? 'THREAD_DELETE' : 'CHANNEL_DELETE', this.toJSON(), this.guild);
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
    if (this.parent) return this.parent.permissionsOf(user);
    if (!this.guild) return user === this.owner || user === this.world.bot ? IN_A_DM : 0n;
    if (!this.guild.members.has(user)) return 0n;
    let bits = this.guild.permissionsOf(user);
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

  toJSON(): object {
    const { id, type, name, guild, parent, owner, archived, locked } = this;
    if (!guild) return { id, type, recipients: [owner?.toJSON()] };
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

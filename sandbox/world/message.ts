import { ChannelType, ComponentType, MessageFlags, MessageType } from 'discord.js';
import type { Button, Menu, Row } from '../checks/components.js';
import { type Draft, type Embed, embedTexts } from '../checks/message-body.js';
import { reject } from '../checks/rejection.js';
import type { Channel } from './channel.js';
import { type Attachment, BLANK, type Contents, contentsJson, revise } from './contents.js';
import type { Owners } from './installs.js';
import { mentionedIn, namedIn } from './mentions.js';
import type { User } from './user.js';

/** A command that someone ran. */
export interface Invocation {
  user: User;
  name: string;
  /** Whether it was picked in an Apps menu. */
  fromMenu: boolean;
}

/** A command's arguments, and the fields of any form that followed. */
export type Typed = Record<string, string | number | boolean>;

interface Origin {
  /** Whose interaction the message answers; absent when the bot posted with its own token. */
  answers?: User;
  owners?: Owners;
  invocation?: Invocation | undefined;
  typed?: Typed | undefined;
  repliesTo?: Message | undefined;
}

/** A message as one client last drew it. It does not follow later edits, but can still be pressed. */
export interface HeldCopy extends Contents {
  original: Message;
}

/** A message of the bot's. The object is live: edits show in it. */
export class Message implements Contents {
  readonly id: string;
  readonly postedAt: number;
  readonly ephemeral: boolean;
  /** Whether it was posted with flag 4096. */
  readonly silent: boolean;
  /** Who was notified. Edits and silent messages notify nobody. */
  readonly pinged: User[];
  /** Whose mentions in the content were allowed, and so are sure to be drawn as names. */
  mentioned: User[];
  /** Earlier versions, oldest first; kept only with the `history` setting. */
  readonly history: Contents[] = [];
  content = '';
  embeds: Embed[] = [];
  rows: Row[] = [];
  files: Attachment[] = [];
  editedAt: number | undefined;
  deleted = false;

  /** A `loading` message is the "thinking" placeholder of a deferred reply. */
  constructor(
    readonly channel: Channel,
    draft: Draft,
    readonly origin: Origin = {},
    public loading = false,
  ) {
    const { world } = channel;
    needUploads(channel, draft);
    if (!loading)
      Object.assign(
        this,
        revise(BLANK, draft, () => world.nextId()),
      );
    this.id = world.nextId();
    this.postedAt = world.settings.now();
    this.ephemeral = Boolean((draft.flags ?? 0) & MessageFlags.Ephemeral);
    this.silent = Boolean((draft.flags ?? 0) & MessageFlags.SuppressNotifications);
    this.mentioned = this.#mentionedBy(draft);
    // A mention brings someone into a private thread, but not from an answer.
    if (channel.type === ChannelType.PrivateThread && !origin.answers) {
      for (const user of this.mentioned) channel.people.add(user);
    }
    this.pinged = this.silent ? [] : this.mentioned.filter((user) => !user.bot && this.visibleTo(user));
    if (channel.archived && !this.ephemeral) channel.update({ archived: false });
    channel.messagesById.set(this.id, this);
    this.#changed();
  }

  /** The content and the text of every embed. */
  get text(): string {
    return [this.content, ...this.embeds.flatMap(embedTexts)].filter(Boolean).join('\n');
  }

  get buttons(): Button[] {
    return this.rows.flatMap((row) => row.components.filter((it) => it.type === ComponentType.Button));
  }

  get labels(): string[] {
    return this.buttons.map(labelOf);
  }

  get menus(): Menu[] {
    return this.rows.flatMap((row) => row.components.filter((it) => it.type === ComponentType.StringSelect));
  }

  /** The message shown above this one, which may since have been deleted. */
  get repliesTo(): Message | undefined {
    return this.origin.repliesTo;
  }

  /** Those whose mention a phone may draw as a raw id. */
  get rawMentions(): User[] {
    return namedIn(this.text, this.channel.world).filter((user) => !this.mentioned.includes(user));
  }

  /** The command arguments and form fields that anyone in the channel can read off this reply. */
  get exposedArguments(): Typed {
    return this.ephemeral ? {} : (this.origin.typed ?? {});
  }

  visibleTo(user: User): boolean {
    if (this.deleted || (this.ephemeral && user !== this.origin.answers)) return false;
    return this.channel.readableBy(user);
  }

  copy(): HeldCopy {
    return { original: this, content: this.content, embeds: this.embeds, rows: this.rows, files: this.files };
  }

  edit(draft: Draft): void {
    const { world } = this.channel;
    if (this.channel.archived && !this.ephemeral) reject('thread-archived');
    if ((draft.flags ?? 0) & MessageFlags.Ephemeral && !this.ephemeral) {
      reject('invalid-body', 'a public message cannot be made ephemeral');
    }
    needUploads(this.channel, draft);
    const next = revise(this, draft, () => world.nextId());
    if (!this.loading) {
      if (world.settings.history) this.history.push(this.copy());
      this.editedAt = world.settings.now();
    }
    Object.assign(this, next);
    if (draft.content !== undefined) this.mentioned = this.#mentionedBy(draft);
    this.loading = false;
    this.#changed();
  }

  /** Deletes it as a moderator would. A bot with only the Guilds intent is not told. */
  delete(): void {
    this.deleted = true;
    this.channel.messagesById.delete(this.id);
    this.#changed();
  }

  #changed(): void {
    this.channel.world.emit('message', this);
    this.channel.world.emit('change');
  }

  #mentionedBy({ allowed_mentions: allowed }: Draft): User[] {
    return mentionedIn(this.content, allowed, this.channel, this.origin.answers !== undefined);
  }

  get #type(): MessageType {
    const { repliesTo, invocation } = this.origin;
    if (repliesTo) return MessageType.Reply;
    if (!invocation) return MessageType.Default;
    return invocation.fromMenu ? MessageType.ContextMenuCommand : MessageType.ChatInputCommand;
  }

  toJSON(): object {
    const { channel, repliesTo } = this;
    const { world } = channel;
    return {
      id: this.id,
      type: this.#type,
      channel_id: channel.id,
      author: world.bot.toJSON(),
      webhook_id: this.origin.answers && world.bot.id,
      message_reference: repliesTo && { message_id: repliesTo.id, channel_id: channel.id },
      ...contentsJson(this, channel.id, channel.guild?.losesUploads),
      flags:
        (this.ephemeral ? MessageFlags.Ephemeral : 0) |
        (this.loading ? MessageFlags.Loading : 0) |
        (this.silent ? MessageFlags.SuppressNotifications : 0),
      timestamp: new Date(this.postedAt).toISOString(),
      edited_timestamp: this.editedAt === undefined ? null : new Date(this.editedAt).toISOString(),
      mentions: this.mentioned.map((user) => user.toJSON()),
      mention_roles: [],
      mention_everyone: false,
      pinned: false,
      tts: false,
    };
  }
}

function needUploads({ guild }: Channel, { uploads }: Draft): void {
  if (guild?.uploadsLimited && uploads.length > 0) reject('uploads-limited');
}

export function labelOf(button: Button): string {
  return button.label ?? button.emoji?.name ?? '';
}

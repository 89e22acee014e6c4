import { ComponentType, MessageFlags, MessageType } from 'discord.js';
import type { Button, Menu, Row } from '../checks/components.js';
import { type Draft, type Embed, embedTexts } from '../checks/message-body.js';
import { reject } from '../checks/rejection.js';
import type { Channel } from './channel.js';
import { type Attachment, BLANK, type Contents, embeddedFiles, revise } from './contents.js';
import type { User } from './user.js';

/** A slash command as it was typed. */
export interface Invocation {
  user: User;
  name: string;
  options: Record<string, string | number | boolean>;
}

interface Origin {
  /** Whose interaction the message answers; absent when the bot posted with its own token. */
  answers?: User;
  invocation?: Invocation | undefined;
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
  /** Who was notified. Edits notify nobody. */
  readonly pinged: User[];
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
    if (!loading)
      Object.assign(
        this,
        revise(BLANK, draft, () => world.nextId()),
      );
    this.id = world.nextId();
    this.postedAt = world.settings.now();
    this.ephemeral = Boolean((draft.flags ?? 0) & MessageFlags.Ephemeral);
    this.pinged = (draft.flags ?? 0) & MessageFlags.SuppressNotifications ? [] : this.#mentioned(draft);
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

  /** The command arguments that anyone in the channel can read off this reply. */
  get exposedArguments(): Invocation['options'] {
    return this.ephemeral ? {} : (this.origin.invocation?.options ?? {});
  }

  visibleTo(user: User): boolean {
    if (this.deleted || (this.ephemeral && user !== this.origin.answers)) return false;
    return this.channel.permits(user, 'ViewChannel');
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
    const next = revise(this, draft, () => world.nextId());
    if (!this.loading) {
      if (world.settings.history) this.history.push(this.copy());
      this.editedAt = world.settings.now();
    }
    Object.assign(this, next);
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

  #mentioned({ allowed_mentions: allowed }: Draft): User[] {
    const { world, guild } = this.channel;
    const { parse, users } = allowed ?? { parse: this.origin.answers ? ['users'] : ['users', 'everyone'] };
    const prose = this.content.replace(/```.*?```|`[^`]+`/gs, '');
    const named = [...prose.matchAll(/<@!?(\d+)>/g)]
      .flatMap(([, id = '']) => world.users.get(id) ?? [])
      .filter((user) => parse?.includes('users') || users?.includes(user.id));
    const everyone =
      parse?.includes('everyone') &&
      /@(everyone|here)/.test(prose) &&
      this.channel.permits(world.bot, 'MentionEveryone');
    return [...new Set(everyone ? guild?.members : named)].filter(
      (user) => !user.bot && this.visibleTo(user),
    );
  }

  toJSON(): object {
    const { world } = this.channel;
    const embedded = embeddedFiles(this.embeds);
    return {
      id: this.id,
      type: this.origin.invocation ? MessageType.ChatInputCommand : MessageType.Default,
      channel_id: this.channel.id,
      author: world.bot.toJSON(),
      webhook_id: this.origin.answers && world.bot.id,
      content: this.content,
      embeds: this.embeds,
      components: this.rows,
      // Discord leaves out the files that an embed shows.
      attachments: this.files
        .filter(({ name }) => !embedded.includes(name))
        .map(({ id, name, size, description }) => ({ id, filename: name, size, description })),
      flags: (this.ephemeral ? MessageFlags.Ephemeral : 0) | (this.loading ? MessageFlags.Loading : 0),
      timestamp: new Date(this.postedAt).toISOString(),
      edited_timestamp: this.editedAt === undefined ? null : new Date(this.editedAt).toISOString(),
      mentions: this.pinged.map((user) => user.toJSON()),
      mention_roles: [],
      mention_everyone: false,
      pinned: false,
      tts: false,
    };
  }
}

export function labelOf(button: Button): string {
  return button.label ?? button.emoji?.name ?? '';
}

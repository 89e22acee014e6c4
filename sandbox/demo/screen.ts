import { ComponentType, Locale } from 'discord.js';
import { LANGUAGES } from '../../src/locales/catalogue.js';
import type { Button, Menu, Row } from '../checks/components.js';
import type { Embed } from '../checks/message-body.js';
import type { Channel, Message, User } from '../stand-in.js';
import { commandsOf, type ShownCommand } from './shown-commands.js';

const LOCALES = [Locale.EnglishUS, ...Object.values(Locale).filter((locale) => LANGUAGES.includes(locale))];

export interface Text {
  content: string;
  /** Display names by id. Any other mention is drawn raw, as a phone may draw it. */
  mentions: Record<string, string>;
}

export interface ShownMessage extends Text {
  id: string;
  postedAt: number;
  embeds: Embed[];
  rows: { components: (Button | Menu)[] }[];
  files: { name: string; description: string; url: string }[];
  /** The command that it answers. */
  used: { by: string; command: string } | undefined;
  /** The message that it replies to; `hidden` is someone else's private one. */
  repliesTo: (Text & { id: string }) | 'deleted' | 'hidden' | undefined;
  ephemeral: boolean;
  loading: boolean;
  edited: boolean;
  pingsMe: boolean;
  /** Whether it earns a red dot. */
  notifies: boolean;
}

export interface ShownChannel {
  id: string;
  name: string;
  /** Only a thread has one. */
  parent: string | undefined;
  archived: boolean;
  messages: ShownMessage[];
  /** A thread has its parent's. */
  commands: ShownCommand[] | undefined;
}

/** All that Discord would show one person. */
export interface Screen {
  id: string;
  name: string;
  locale: string;
  /** What they can set it to: English, and each language that has a catalogue. */
  locales: Locale[];
  botName: string;
  channels: ShownChannel[];
}

export function screenOf(person: User): Screen {
  const { id, name, locale, world, dm } = person;
  const shared = [...world.channels.values()].filter((it) => it !== dm && it.readableBy(person));
  return {
    id,
    name,
    locale,
    locales: LOCALES,
    botName: world.bot.name,
    channels: [...shared, dm].map((channel) => ({
      id: channel.id,
      name: channel === dm ? 'DMs' : nameOf(channel),
      parent: channel.parent?.id,
      archived: channel.archived,
      messages: person.sees(channel).map((message) => show(message, person)),
      commands: channel.parent ? undefined : commandsOf(person, channel),
    })),
  };
}

function nameOf({ guild, name }: Channel): string {
  return guild ? `#${name}` : name;
}

function textOf({ content, mentioned }: Message, person: User): Text {
  return { content, mentions: Object.fromEntries([person, ...mentioned].map((it) => [it.id, it.name])) };
}

function replyOf({ repliesTo }: Message, person: User): ShownMessage['repliesTo'] {
  if (!repliesTo) return undefined;
  if (repliesTo.deleted) return 'deleted';
  return repliesTo.visibleTo(person) ? { id: repliesTo.id, ...textOf(repliesTo, person) } : 'hidden';
}

/** A menu of people is shown as an ordinary menu of those who can read the channel. */
function showControl(control: Row['components'][number], channel: Channel): Button | Menu {
  if (control.type !== ComponentType.UserSelect) return control;
  const people = [...channel.world.users.values()].filter((user) => channel.readableBy(user));
  const options = people.map(({ id, name }) => ({ label: name, value: id }));
  return { ...control, type: ComponentType.StringSelect, options };
}

function show(message: Message, person: User): ShownMessage {
  const { id, channel, postedAt, content, embeds, rows, ephemeral, loading, silent } = message;
  const { invocation } = message.origin;
  const files = message.files.map((file) => ({
    name: file.name,
    description: file.description ?? file.name,
    url: `/files/${person.id}/${channel.id}/${id}/${file.id}`,
  }));
  const pingsMe = message.pinged.includes(person) && content.includes(person.mention);
  return {
    id,
    postedAt,
    ...textOf(message, person),
    embeds,
    rows: rows.map((row) => ({ components: row.components.map((it) => showControl(it, channel)) })),
    files,
    used: invocation && {
      by: invocation.user.name,
      command: `${invocation.fromMenu ? '' : '/'}${invocation.name}`,
    },
    repliesTo: replyOf(message, person),
    ephemeral,
    loading,
    edited: message.editedAt !== undefined,
    pingsMe,
    notifies: pingsMe || (channel === person.dm && !silent),
  };
}

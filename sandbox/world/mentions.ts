import type { Draft } from '../checks/message-body.js';
import type { Channel } from './channel.js';
import type { User } from './user.js';
import type { World } from './world.js';

function withoutCode(text: string): string {
  return text.replace(/```.*?```|`[^`]+`/gs, '');
}

/** Everyone whose mention is written in the text. */
export function namedIn(text: string, world: World): User[] {
  const ids = [...withoutCode(text).matchAll(/(?<!\\)<@!?(\d+)>/g)];
  return [...new Set(ids.flatMap(([, id = '']) => world.users.get(id) ?? []))];
}

/** Those whom `allowed_mentions` lets the content reach. An answer's default leaves out @everyone. */
export function mentionedIn(
  content: string,
  allowed: Draft['allowed_mentions'],
  channel: Channel,
  isAnswer: boolean,
): User[] {
  const { world, guild } = channel;
  const { parse, users } = allowed ?? { parse: isAnswer ? ['users'] : ['users', 'everyone'] };
  const everyone =
    parse?.includes('everyone') &&
    /@(everyone|here)/.test(withoutCode(content)) &&
    (!guild || channel.permits(world.bot, 'MentionEveryone'));
  if (everyone) return [...(guild?.members ?? channel.people)];
  return namedIn(content, world).filter((user) => parse?.includes('users') || users?.includes(user.id));
}

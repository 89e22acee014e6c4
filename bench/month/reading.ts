import type { Message, User } from '../../sandbox/stand-in.js';

// What a person can read in the bot's messages. When their wording changes, this must follow.

/** The labels of the buttons that can be pressed. */
export function offered({ buttons }: Message): string[] {
  return buttons.flatMap(({ label, disabled }) => (label && !disabled ? label : []));
}

export function numberIn(text: string): number | undefined {
  const digits = /(?<!<)#(\d+)/.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The id of the message that this one links to. */
export function linkIn({ text }: Message): string | undefined {
  return /\/channels\/\d+\/\d+\/(\d+)/.exec(text)?.[1];
}

/** Whether `words` follow this person's name or mention. */
export function says({ text }: Message, { name, mention }: User, words: string): boolean {
  return text.includes(name + words) || text.includes(mention + words);
}

export function isBoard({ labels }: Message): boolean {
  return labels.includes('A');
}

export function asksToFire(message: Message, user: User): boolean {
  if (message.ephemeral) return message.text.includes('**Your turn.**');
  const calls = [', your turn', ', fire again', ', ⏰ your time is nearly up', ', your time is nearly up'];
  return calls.some((words) => says(message, user, words));
}

export function isReminder({ text }: Message): boolean {
  return text.includes('your time is nearly up');
}

/** Whether it calls the members who pressed Notify me. */
export function isCall({ text }: Message): boolean {
  return text.includes('is looking for an opponent');
}

export function asksToPlace({ text }: Message): boolean {
  return text.includes('Place your fleet');
}

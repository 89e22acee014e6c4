import { createHash } from 'node:crypto';
import type { Call, Message, StandIn } from '../../sandbox/stand-in.js';
import type { Duel } from './duel.js';

/** Shows each match's players, and adds to its story, every message that the bot writes about it. */
export function witness(discord: StandIn, duels: readonly Duel[]): void {
  const byId = new Map<string, Duel>();
  for (const duel of duels) {
    const { captains, regular, channel } = duel.cast;
    for (const { id } of [channel, captains[0], ...(regular ? [] : [captains[1]])]) byId.set(id, duel);
  }
  // Only a regular is in two matches, and a message of theirs that shows anything names the opponent.
  const duelOf = ({ text, channel }: Message, audience: string | null): Duel | undefined =>
    [...(text.match(/(?<=<@)\d+/g) ?? []), audience, (channel.parent ?? channel).id]
      .map((id) => byId.get(id ?? ''))
      .find(Boolean);

  const arrivals = new WeakMap<Call, number>();
  discord.faults.decide((call) => void arrivals.set(call, performance.now()));
  // A request is reported straight after the messages that it wrote.
  const written: Message[] = [];
  discord.onMessage((message) => void (message.deleted || written.push(message)));
  discord.onCall((call) => {
    for (const message of written.splice(0)) {
      const { id, ephemeral, origin, channel, text, rows, files, exposedArguments } = message;
      const reader = ephemeral ? origin.answers : channel.guild ? undefined : channel.owner;
      const audience = reader?.id ?? null;
      const duel = duelOf(message, audience);
      if (!duel && audience === null)
        discord.violations.push(`A public message belongs to no match: ${text}`);
      duel?.see(message, {
        messageId: id,
        audience,
        text,
        details: JSON.stringify([rows, files.map(({ name, description }) => [name, description])]),
        exposed: channel.guild ? Object.values(exposedArguments).join(' ') : '',
        files: files.map(({ bytes = '' }) => createHash('sha1').update(bytes).digest('hex')),
        sentAt: arrivals.get(call) ?? performance.now(),
        at: performance.now(),
        lost: call.fault?.afterActing ?? false,
      });
    }
  });
}

import { EventEmitter, once } from 'node:events';
import type { Call, StandIn } from '../../sandbox/stand-in.js';

export const isUpdate = ({ route, body }) => route === 'callback' && body.type === 7;
export const isReply = ({ route, body }) => route === 'callback' && body.type === 4;

/** Holds the next matching call until `release`: before Discord acts on it or, as `answerHeldUntil`, after. */
export function hold(discord: StandIn, matches: (call: Call) => boolean, how = 'heldUntil', fault = {}) {
  const steps = new EventEmitter();
  const sent = once(steps, 'sent');
  const takes = (call: Call) => matches(call) && steps.emit('sent');
  discord.faults.add(takes, { ...fault, [how]: once(steps, 'released') });
  return { sent, release: () => steps.emit('released') };
}

/** Resolves when the bot next acknowledges a press without showing anything. */
export function acknowledgement(discord: StandIn) {
  const count = () =>
    discord.calls.filter(({ route, body }) => route === 'callback' && body.type === 6).length;
  const before = count();
  return discord.until(() => count() > before);
}

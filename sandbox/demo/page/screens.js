/** @import { Outcome, PageAction } from '../actions.js' */
import { post } from './element.js';

/** The server's stream of everyone's screens, and of the outcomes of actions. */
export const screens = new EventSource('/screens');

/**
 * This page's unanswered actions, by ticket.
 * @type {Map<string, (outcome: Outcome) => void>}
 */
const waiting = new Map();

/** @type {(ticket: string, outcome: Outcome) => void} */
function settle(ticket, outcome) {
  waiting.get(ticket)?.(outcome);
  waiting.delete(ticket);
}

screens.addEventListener('outcome', ({ data }) => {
  const { ticket, outcome } = JSON.parse(data);
  settle(ticket, outcome);
});
// An outcome that is sent while the stream is broken never arrives.
screens.addEventListener('error', () => {
  for (const ticket of waiting.keys()) settle(ticket, {});
});

/**
 * Acts as a person in a channel, and resolves once the screens that show the answer have arrived.
 * @type {(person: string, channel: string, action: PageAction) => Promise<Outcome>}
 */
export function perform(person, channel, action) {
  const ticket = crypto.randomUUID();
  return new Promise((resolve) => {
    waiting.set(ticket, resolve);
    post(`/actions/${person}/${channel}/${ticket}`, action).then((receipt) => {
      if (receipt.problem) settle(ticket, receipt);
    });
  });
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, Channel, Message, User } from '../../sandbox/stand-in.js';
import type { Random } from '../../src/game/random.js';
import type { Intent, Story } from './evidence.js';
import type { Pace } from './pace.js';

/** What all the players of a run share. */
export interface Stage {
  readonly pace: Pace;
  /** Whether a fault that strikes `percent` times in a hundred strikes now. Counts those that do. */
  strikes(kind: string, percent: number, random: Random): boolean;
}

const REDELIVERY_WITHIN = 6000;
/** The bot takes the same press within a second for a double tap, so a player who means it waits this long. */
const BEFORE_PRESSING_AGAIN = 1100;

/** `label` may be the button's id. */
export function offers(message: Message | undefined, label: string): message is Message {
  const button = message?.buttons.find((each) => each.label === label || each.custom_id === label);
  return button !== undefined && !button.disabled && !message?.deleted;
}

/** Makes and records the interactions of one match's players. Any may come twice. */
export class Hands {
  /** By person, message and button, when it was last pressed. */
  readonly #pressedAt = new Map<string, number>();

  constructor(
    private readonly story: Pick<Story, 'shard' | 'acts'>,
    private readonly stage: Stage,
    private readonly random: Random,
  ) {}

  command(
    user: User,
    channel: Channel,
    name: string,
    options: Parameters<User['command']>[2] = {},
    intent: Intent = 'other',
  ): Promise<Answer | undefined> {
    return this.send(user, channel, intent, () => user.command(channel, name, options));
  }

  /** Does nothing if the button is not there by the time that the player gets to it. */
  async press(
    user: User,
    message: Message | undefined,
    label: string,
    intent: Intent = 'other',
  ): Promise<Answer | undefined> {
    if (!offers(message, label)) return undefined;
    const button = message.buttons.find((each) => each.label === label)?.custom_id ?? label;
    const key = `${user.id} ${message.id} ${button}`;
    const pause = (this.#pressedAt.get(key) ?? 0) + BEFORE_PRESSING_AGAIN - performance.now();
    if (pause > 0) await sleep(pause);
    return this.send(user, message.channel, intent, () => {
      this.#pressedAt.set(key, performance.now());
      return offers(message, label) ? user.press(message, label) : undefined;
    });
  }

  send(
    user: User,
    channel: Channel,
    intent: Intent,
    action: () => Promise<Answer> | undefined,
  ): Promise<Answer | undefined> {
    const { stage, random, story } = this;
    const once = async (): Promise<Answer | undefined> => {
      if (channel.archived) return undefined;
      const sent = { shard: channel.guild ? story.shard : 0, at: performance.now() };
      stage.pace.unanswered.add(sent);
      const answer = await action();
      stage.pace.unanswered.delete(sent);
      if (!answer) return undefined;
      const { interaction, text } = answer;
      const redelivered = stage.strikes('redelivered interaction', 3, random);
      if (redelivered) setTimeout(() => interaction.redeliver(), random(REDELIVERY_WITHIN)).unref();
      story.acts.push({
        id: interaction.id,
        userId: user.id,
        intent,
        at: sent.at,
        answer: text,
        redelivered,
      });
      return answer;
    };
    const twice = intent !== 'other' && stage.strikes('double tap', 8, random);
    return stage.pace.act(() => (twice ? firstShown([once(), once()]) : once()));
  }
}

/** The bot only acknowledges one half of a double tap, and a player goes on as soon as the other shows something. */
function firstShown(taps: readonly Promise<Answer | undefined>[]): Promise<Answer | undefined> {
  const last = Promise.all(taps).then(([first]) => first);
  return Promise.race(taps.map((tap) => tap.then((answer) => (answer?.message ? answer : last))));
}

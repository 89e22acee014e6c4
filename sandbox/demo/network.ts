import { randomInt } from 'node:crypto';
import type { StandIn } from '../stand-in.js';

const LEAST_DELAY_MS = 50;
const MOST_DELAY_MS = 800;

/** The network between the bot and Discord. While it is slow, each call is delayed, so calls overtake each other. */
export class Network {
  slow = false;

  constructor(discord: StandIn) {
    discord.faults.decide(() =>
      this.slow ? { delayMs: randomInt(LEAST_DELAY_MS, MOST_DELAY_MS + 1) } : undefined,
    );
  }
}

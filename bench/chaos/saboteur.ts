import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call, Fault, StandIn } from '../../sandbox/stand-in.js';
import { pick, type Random, shuffled } from '../../src/game/random.js';
import { PROMISED_WAIT } from './checks/reports.js';
import type { Outage } from './evidence.js';
import type { Stage } from './hands.js';
import type { Hosts } from './hosts.js';

/** Longer than a report may take, so that one which only the next move would bring shows as late. */
const LULL = (PROMISED_WAIT + 1) * 1000;
const KILLS_WITH_A_LULL = 3;
/** For this many kills, there is one of each other disaster. */
const KILLS_PER_ROUND = 50;
/** How many disasters' worth of turns are in play at once, so that those which one has stalled hold up no others. */
const LEAD = 3;
/** A bot that cannot sign in exits, for its host to start it again. */
const SIGNING_IN: readonly Call['route'][] = ['getGateway', 'getApplication', 'getUser', 'putCommands'];

type Faults = readonly [kind: string, fault: Fault][];

const SILENCE: Faults = [['unanswered request', { delayMs: 20_000, drop: 'close' }]];

const FAILURES: Faults = [
  ['5xx', { status: 500 }],
  ['5xx', { status: 503 }],
  ['dropped request', { drop: 'close' }],
  ['dropped request', { drop: 'reset' }],
  ['lost response', { drop: 'close', afterActing: true }],
  ['lost response', { drop: 'reset', afterActing: true }],
  ['lost response', { status: 502, afterActing: true }],
];

const HINDRANCES: Faults = [
  ['429', { status: 429, retryAfter: 0.4 }],
  ['429', { status: 429, retryAfter: 0.2, global: true }],
  ['delay', { delayMs: 400 }],
  ['delay', { delayMs: 1600 }],
  ['delay', { delayMs: 3500 }],
];

/** Spoils a few requests all the time, and brings on one disaster after another as play goes on. */
export class Saboteur {
  readonly outages: Outage[] = [];
  readonly tokensExpiredAt: number[] = [];
  readonly #startedAt = new Map<number, number>();
  #percent = 5;
  #faults: Faults = [...FAILURES, ...HINDRANCES];

  constructor(
    private readonly discord: StandIn,
    private readonly hosts: Hosts,
    private readonly stage: Stage,
    private readonly random: Random,
    /** Whether to spend time on what only shows how long a report takes. */
    private readonly timed: boolean,
  ) {}

  /** Spreads `kills` kills, and the other disasters in proportion, over `turns` turns of play. */
  async run(kills: number, turns: number): Promise<void> {
    const { stage, random } = this;
    const others = (timed: boolean): Record<string, () => Promise<void>> => ({
      'REST outage': () => this.#failRequests(100, FAILURES, 6000).then(() => this.#lull(timed)),
      'REST storm': () => this.#failRequests(70, FAILURES, 6000),
      ...(timed && {
        'REST silence': () => this.#failRequests(100, SILENCE, 48_000).then(() => this.#lull(timed)),
      }),
      'dropped gateway': () => this.#dropGateway(),
      'expired tokens': async () => this.#expireTokens(),
      [this.hosts.postgres ? 'database crash' : 'database lock']: () =>
        this.#withholdDatabase().then(() => this.#lull(timed)),
    });
    const disasters = shuffled(
      [
        ...Array.from(
          { length: kills },
          (_, index) => () => this.#kill(this.timed && index < KILLS_WITH_A_LULL),
        ),
        ...Array.from({ length: Math.ceil(kills / KILLS_PER_ROUND) }, (_, round) =>
          Object.entries(others(this.timed && round === 0)).map(
            ([kind, strike]) =>
              async (): Promise<void> => {
                if ((await this.#busyShard()) !== undefined && stage.strikes(kind, 100, random))
                  await strike();
              },
          ),
        ).flat(),
      ],
      random,
    );

    this.discord.faults.decide((call) => this.#spoil(call));
    // Play is always a few shares ahead of the disasters, and never more, so each finds work in flight.
    const share = Math.floor(turns / (disasters.length + LEAD + 1));
    stage.pace.allow(LEAD * share);
    for (const [index, disaster] of disasters.entries()) {
      stage.pace.allow(share);
      await stage.pace.reach((index + 1) * share);
      await disaster();
    }
    stage.pace.allow(Number.POSITIVE_INFINITY);
  }

  /** Spoils no more requests, so that the bot can finish what it owes. */
  relent(): void {
    this.#percent = 0;
  }

  #spoil({ route }: Call): Fault | undefined {
    if (SIGNING_IN.includes(route)) return undefined;
    const [kind, fault] = pick(this.#faults, this.random);
    return this.stage.strikes(kind, this.#percent, this.random) ? fault : undefined;
  }

  async #outage(what: Pick<Outage, 'kind' | 'shard'>, last: () => Promise<unknown>): Promise<void> {
    const from = performance.now();
    await last();
    this.outages.push({ ...what, from, to: performance.now() });
  }

  async #lull(wanted: boolean): Promise<void> {
    if (wanted) await this.stage.pace.hold(() => sleep(LULL));
  }

  /** Waits for a process to have an interaction in hand: one just sent, or while a message is being written. */
  async #busyShard(): Promise<number | undefined> {
    const { pace } = this.stage;
    const event = pick(['message', 'dispatch'], this.random);
    const startOf = ({ shard }: { shard: number }): number => this.#startedAt.get(shard) ?? 0;
    while (!pace.over) {
      await once(this.discord, event, { signal: AbortSignal.timeout(1000) }).catch(() => pace.allow(1));
      if (event === 'dispatch') await sleep(this.random(30));
      const inHand = [...pace.unanswered].filter((sent) => sent.at > startOf(sent));
      // One that was just killed is the busiest, with players who try again, and would get every kill.
      const [oldest] = inHand.sort((a, b) => startOf(a) - startOf(b));
      if (oldest) return oldest.shard;
    }
    return undefined;
  }

  async #kill(thenLull: boolean): Promise<void> {
    const shard = await this.#busyShard();
    const bot = this.hosts.bots[shard ?? -1];
    if (shard === undefined || !bot) return;
    if (bot.pid === undefined) this.discord.violations.push('The bot exited by itself.');
    this.stage.strikes(this.hosts.postgres ? `kill -9 of shard ${shard}` : 'kill -9', 100, this.random);
    // Past 50 starts in a day, the bot takes them for a loop and waits minutes before each.
    this.discord.identifies = 0;
    await this.#outage({ kind: 'kill', shard }, () => bot.restart());
    this.#startedAt.set(shard, performance.now());
    this.stage.pace.restarted();
    await this.#lull(thenLull);
  }

  async #failRequests(percent: number, faults: Faults, longest: number): Promise<void> {
    const usual = [this.#percent, this.#faults] as const;
    [this.#percent, this.#faults] = [percent, faults];
    await this.#outage({ kind: 'rest' }, () => sleep(longest / 3 + this.random((longest * 2) / 3)));
    [this.#percent, this.#faults] = usual;
  }

  #expireTokens(): void {
    this.tokensExpiredAt.push(performance.now());
    this.discord.expireTokens();
  }

  async #dropGateway(): Promise<void> {
    const { discord, random } = this;
    await this.#outage({ kind: 'gateway' }, async () => {
      const restore = discord.gateway.down();
      if (random(3) === 0) discord.gateway.drop({ resumable: false });
      await sleep(random(3000));
      restore();
      await discord.until(() => discord.gateway.sessions.length >= discord.settings.shards, 60_000);
    });
    for (const shard of this.hosts.bots.keys()) this.#startedAt.set(shard, performance.now());
  }

  async #withholdDatabase(): Promise<void> {
    const kind = this.hosts.postgres ? 'database crash' : 'database lock';
    await this.#outage({ kind }, () => this.hosts.withholdDatabase(1000 + this.random(5000)));
  }
}

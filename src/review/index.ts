import { LRUCache } from 'lru-cache';
import { LETTERED_LIMITS } from '../game/custom-rules.js';
import type { Volley } from '../game/match.js';
import { SEATS, type Seat } from '../game/seat.js';
import type { Viewer } from '../game/view.js';
import { WEAPON_NAMES } from '../game/weapons.js';
import { type Words, wordsIn } from '../locales/words.js';
import { describe } from '../render/describe.js';
import { type Fact, fit } from '../render/facts.js';
import { ALT_LIMIT, type Picture } from '../render/picture.js';
import type { Review } from './judge.js';
import { type Made, type Product, Thread } from './thread.js';
import type { Task } from './worker.js';

export type { CaptainReview, Judged, Review } from './judge.js';

export interface Job<V extends Viewer = Viewer> extends Task<V> {
  readonly matchId: string;
  /** Who asks. */
  readonly memberId: string;
  readonly language: string;
}

/** How many jobs may be running or waiting. */
export const MOST_JOBS = 8;
/** How many finished replays are kept in memory, and how many reviews. */
export const MOST_KEPT = 8;
const KEPT_MS = 10 * 60_000;

export class ReviewPoolBusyError extends Error {
  override readonly name = 'ReviewPoolBusyError';

  constructor(override readonly cause: 'member' | 'full') {
    super(
      cause === 'member' ? 'This member already has a job in hand' : `${MOST_JOBS} jobs are already in hand`,
    );
  }
}

/** The results of one kind that are being made, and the latest that were. */
class Shelf<P extends Product> {
  readonly running = new Map<string, Promise<Made<P>>>();
  readonly kept = new LRUCache<string, Made<P>>({ max: MOST_KEPT, ttl: KEPT_MS, ttlAutopurge: true });

  constructor(readonly product: P) {}
}

/** Makes the replay and the review of a finished match, once for all who ask. */
export class ReviewPool {
  private readonly thread = new Thread();
  private readonly replays = new Shelf('makeReplay');
  private readonly reviews = new Shelf('makeReview');
  /** Those who started the jobs in hand. */
  private readonly members = new Set<string>();
  private closed = false;

  async replay(job: Job<'spectator'>): Promise<{ gif: Buffer; alt: string }> {
    const { bytes } = await this.obtain(this.replays, job);
    const { view, names, number } = job;
    const t = wordsIn(job.language);
    const lead = view.rules.weapons
      ? t('chart.replayMoves', { count: view.volleys.length })
      : t('chart.replay', { count: view.grids[0].shots.length + view.grids[1].shots.length });
    return {
      gif: shared(bytes),
      alt: `${lead} ${describe(view, { names, number, t }, ALT_LIMIT - lead.length - 1)}`,
    };
  }

  async review(job: Job): Promise<{ review: Review; chart: Picture }> {
    const { bytes, review } = await this.obtain(this.reviews, job);
    const t = wordsIn(job.language);
    const { rules, volleys } = job.view;
    const runners = SEATS.flatMap((seat) => {
      if (!review[seat]) return [];
      const { shots, hits, luck } = review[seat];
      const expected = Math.round((hits - luck) * 10) / 10;
      const runner = { name: job.names[seat].name, hits, shots, expected };
      return [
        t(rules.weapons ? 'chart.runnerMoves' : 'chart.runner', runner),
        weaponsFired(t, volleys, seat),
      ];
    });
    const alt = fit(t, [[t(rules.weapons ? 'chart.raceMoves' : 'chart.race'), ...runners]], ALT_LIMIT);
    return { review, chart: { png: shared(bytes), alt } };
  }

  /** Unfinished jobs are rejected. */
  async close(): Promise<void> {
    this.closed = true;
    await this.thread.close();
  }

  private async obtain<P extends Product>({ product, running, kept }: Shelf<P>, job: Job): Promise<Made<P>> {
    const { matchId, memberId, view, names, number, piloted } = job;
    if (this.closed) throw new Error('The review pool is closed');
    checkReviewable(job);
    // Names are part of the key, so that one which was changed or forgotten is not shown again.
    const key = JSON.stringify([matchId, names, piloted]);
    const known = kept.get(key) ?? running.get(key);
    if (known) return known;
    if (this.members.has(memberId)) throw new ReviewPoolBusyError('member');
    if (this.members.size >= MOST_JOBS) throw new ReviewPoolBusyError('full');

    const making = this.thread.make(product, { view, names, number, piloted });
    running.set(key, making);
    this.members.add(memberId);
    try {
      const made = await making;
      kept.set(key, made);
      return made;
    } finally {
      running.delete(key);
      this.members.delete(memberId);
    }
  }
}

function weaponsFired(t: Words, volleys: readonly Volley[], seat: Seat): Fact {
  const items = WEAPON_NAMES.flatMap((weapon) => {
    const { length } = volleys.filter((volley) => volley.seat === seat && volley.weapon === weapon);
    return length > 0 ? `${t(`weapon.${weapon}`)} ×${length}` : [];
  });
  return { items, say: (list) => t('chart.weapons', { list }) };
}

function checkReviewable({ view: { phase, rules } }: Job): void {
  if (phase !== 'over') throw new RangeError('Only a finished match has a replay or a review');
  const { size, vessels } = LETTERED_LIMITS;
  if (rules.size > size || rules.fleet.length > vessels)
    throw new RangeError(`Replays and reviews stop at size ${size} and ${vessels} ships`);
}

/** Wraps the bytes without copying them, so that everyone who asks shares one result. */
function shared({ buffer, byteOffset, byteLength }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

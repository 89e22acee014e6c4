import { SOLO_BOARD } from '../store/bests.js';
import { PUBLIC_KINDS } from '../store/matches.js';
import { type CaptainResult, latestResults, ratingHistory, type Total, totals } from '../store/results.js';
import { ALL_TIME } from '../store/standings.js';
import { heatMap, LEVELS, type Level } from '../strategy/index.js';
import { pastFleets } from './history.js';
import { type Duellist, type Hunter, type Ranked, rankedDuellist, rankedHunter } from './leaderboard.js';
import { NEWCOMER } from './rating.js';
import type { Service } from './service.js';

export interface Score {
  readonly wins: number;
  readonly losses: number;
}

export interface Profile {
  readonly standing: Ranked<Duellist> | null;
  /** Where the chart starts, then the rating after each match. */
  readonly ratings: readonly number[];
  /** Against people, rated or not. */
  readonly duels: Score;
  readonly computer: readonly (Score & { readonly level: Level })[];
  readonly shots: number;
  readonly hits: number;
  readonly bestSolo: Ranked<Hunter> | null;
  /** The captain's score against the reader. Null on their own profile. */
  readonly headToHead: Score | null;
  readonly recent: readonly CaptainResult[];
  /** Where they tend to place. On their own profile only, since it would help an opponent. */
  readonly heat: { readonly size: number; readonly share: readonly number[] } | null;
}

const CHARTED = 100;
const RECENT = 20;

export async function profileOf(
  service: Service,
  guildId: string,
  captainId: string,
  readerId: string,
): Promise<Profile> {
  const career = { guildId, captainId };
  const isOwn = captainId === readerId;
  const fleets = isOwn ? await pastFleets(service, captainId) : [];
  const size = fleets.find(({ rules }) => rules.waters === 'separate')?.rules.size;

  return service.database.run(async (tables) => {
    const all = await totals(tables, career);
    const ratings = await ratingHistory(tables, career, CHARTED);
    return {
      standing: await rankedDuellist(tables, { guildId, period: ALL_TIME }, captainId, service.now()),
      ratings: ratings.length > 0 && ratings.length < CHARTED ? [NEWCOMER.rating, ...ratings] : ratings,
      duels: scoreIn(all, null),
      computer: LEVELS.map((level) => ({ level, ...scoreIn(all, level) })),
      shots: sum(all, 'shots'),
      hits: sum(all, 'hits'),
      bestSolo: await rankedHunter(tables, { guildId, board: SOLO_BOARD }, captainId),
      headToHead: isOwn ? null : scoreIn(await totals(tables, { ...career, opponentId: readerId }), null),
      recent: await latestResults(tables, career, PUBLIC_KINDS, RECENT),
      heat: size === undefined ? null : { size, share: heatMap(fleets, size) },
    };
  });
}

function scoreIn(all: readonly Total[], level: string | null): Score {
  const matches = (won: boolean): number =>
    all.find((each) => each.level === level && each.won === won)?.matches ?? 0;
  return { wins: matches(true), losses: matches(false) };
}

function sum(all: readonly Total[], figure: 'shots' | 'hits'): number {
  return all.reduce((total, each) => total + each[figure], 0);
}

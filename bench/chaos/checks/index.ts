import type { CupStory, Evidence, Story } from '../evidence.js';
import { doubleBookings, wrongPodium, wrongPoints } from './arenas.js';
import { unfairForfeits } from './clocks.js';
import { wrongChampion } from './cups.js';
import { untrueMessages } from './drawings.js';
import { extraMoves, lostMoves } from './moves.js';
import { missingPings, strayPings } from './pings.js';
import {
  extraCrewMoves,
  lostCrewMoves,
  raidLeaks,
  raidPings,
  staleRaidBoard,
  wrongRaidResult,
  wrongWeapons,
} from './raids.js';
import { repeatedPings, repeatedReports } from './repeats.js';
import { disorderedReports, missingReports, waits } from './reports.js';
import { unfinished, wrongResults, wrongStandings } from './results.js';
import { leaks, privatePictures } from './secrets.js';

export interface Demands {
  readonly kills: number;
  /** In seconds. Null leaves it unchecked. */
  readonly maxWait: number | null;
}

/** Each promise, with every breach of it. */
export function check(evidence: Evidence, { kills, maxWait }: Demands): Record<string, string[]> {
  const { stories, outages, violations } = evidence;
  const inEach = (find: (story: Story, evidence: Evidence) => Iterable<string>): string[] =>
    stories.flatMap((story) => [...find(story, evidence)].map((breach) => `${story.name}: ${breach}`));
  const inEachCup = (format: CupStory['format'], find: typeof wrongChampion): string[] =>
    evidence.cups.flatMap((cup) => (cup.format === format ? [...find(cup, evidence)] : []));
  const inGames =
    (games: Evidence['raids']) =>
    (find: typeof raidLeaks): string[] =>
      games.flatMap((game) => [...find(game, evidence)].map((breach) => `${game.name}: ${breach}`));
  const [inEachRaid, inEachLoneGame] = [inGames(evidence.raids), inGames(evidence.loneGames)];
  const owners = privatePictures(stories);
  const killed = outages.filter(({ kind }) => kind === 'kill').length;
  return {
    'no fleet leaked': inEach((story) => leaks(story, evidence, owners)),
    'no acknowledged move lost': inEach(lostMoves),
    'no move applied twice': inEach(extraMoves),
    'no report missing': inEach(missingReports),
    'reports in order': inEach(disorderedReports),
    'every repeat explained': inEach((story) =>
      [...repeatedReports(story, evidence), ...repeatedPings(story, evidence)].flatMap(({ news, cause }) =>
        cause ? [] : `${news} came again`,
      ),
    ),
    ...(maxWait !== null && {
      'no report late': inEach((story) =>
        waits(story, evidence)
          .filter(({ milliseconds }) => milliseconds > maxWait * 1000)
          .map(({ news, milliseconds }) => `${news} took ${Math.round(milliseconds)} ms`),
      ),
      'no ping missing': inEach((story) => missingPings(story, evidence, maxWait * 1000)),
    }),
    'no stray ping': inEach(strayPings),
    'no unfair forfeit': inEach(unfairForfeits),
    'every match finished': inEach(unfinished),
    'one right result each': inEach(wrongResults),
    'one right champion each': inEachCup('knockout', wrongChampion),
    'arena points equal the results': inEachCup('arena', wrongPoints),
    'one podium each arena': inEachCup('arena', wrongPodium),
    'nobody in two matches of an arena': inEachCup('arena', doubleBookings),
    'no fleet leaked in a raid': inEachRaid(raidLeaks),
    'no crew move lost': inEachRaid(lostCrewMoves),
    'no crew move applied twice': inEachRaid(extraCrewMoves),
    'every crew weapon by the rules': inEachRaid(wrongWeapons),
    'every raid board caught up': inEachRaid(staleRaidBoard),
    'nobody pinged in a raid': inEachRaid(raidPings),
    'one right result each raid': inEachRaid(wrongRaidResult),
    'no fleet leaked in a lone game': inEachLoneGame(raidLeaks),
    'no lone move lost': inEachLoneGame(lostCrewMoves),
    'no lone move applied twice': [extraCrewMoves, wrongWeapons].flatMap(inEachLoneGame),
    'one right result each lone game': [wrongRaidResult, staleRaidBoard].flatMap(inEachLoneGame),
    'every live message true': [...untrueMessages(evidence)],
    'standings equal the results': [...wrongStandings(evidence)],
    'no crash or invalid request': violations,
    'every kill landed on work': killed < kills ? [`only ${killed} of ${kills} did`] : [],
  };
}

import { differences } from '../drawings.js';
import type { Evidence, LastLook } from '../evidence.js';

/** Time enough for a private board's edit to fail twice and be made again, in milliseconds. */
export const CATCHES_UP_WITHIN = 30_000;

type Aftermath = Pick<Evidence, 'lastLooks' | 'outages' | 'tokensExpiredAt'>;

export function* untrueMessages(evidence: Aftermath): Generator<string> {
  for (const look of evidence.lastLooks)
    if (!wasCutOff(look, evidence) && !isLeftOver(look, evidence))
      yield* differences(look).map((line) => `${look.name}: ${line}`);
}

/**
 * The removal of an earlier board is tried only once, so a run with faults may leave one behind. Where the bot
 * can only answer, it may also have posted a result without recording it, and then has no token to tidy up with.
 */
function isLeftOver({ kind, awaitsPress }: LastLook, { outages }: Aftermath): boolean {
  return (kind === 'second board' || awaitsPress) && outages.length > 0;
}

/**
 * A private board is known only to the process that showed it, and only its token can edit it. It therefore
 * misses a change that another process made, and stops following after a kill or the end of its token. A press
 * makes it follow again, and nothing excuses a board that had time to catch up first.
 */
export function wasCutOff({ following }: LastLook, { outages, tokensExpiredAt }: Aftermath): boolean {
  if (!following) return false;
  const { shard, usedAt, changedAt, changedOn } = following;
  if (changedOn !== shard && usedAt < changedAt) return true;
  const own = outages.filter((outage) => (outage.shard ?? shard) === shard);
  const kills = own.filter(({ kind }) => kind === 'kill').map(({ from }) => from);
  const cut = Math.min(...[...kills, ...tokensExpiredAt].filter((at) => at > usedAt));
  const owedAt = Math.max(usedAt, changedAt);
  const down = own.reduce(
    (sum, { from, to }) => sum + Math.max(0, Math.min(to, cut) - Math.max(from, owedAt)),
    0,
  );
  return cut - owedAt - down < CATCHES_UP_WITHIN;
}

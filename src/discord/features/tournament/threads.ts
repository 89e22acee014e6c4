import { formatOf } from '../../../game/tournament/formats.js';
import { wordsIn } from '../../../locales/words.js';
import type { PairingRecord, Tournament } from '../../../service/tournaments/lookup.js';
import type { BotContext } from '../../answering/context.js';
import { tournamentName } from '../../parts/names.js';
import { clip, dotted } from '../../parts/text.js';
import { MAX_THREAD_NAME } from '../../transport/channels.js';
import { isUnanswered } from '../../transport/failures.js';
import { pairingName, roundName } from './naming.js';

/** The thread for a pairing's next match, or null if the match is to be played in the channel. */
export async function threadFor(
  bot: BotContext,
  tournament: Tournament,
  pairing: PairingRecord,
): Promise<string | null> {
  const { settings, channelId } = tournament;
  const known =
    pairing.threadId ?? (formatOf(tournament).isDropIn ? freeThread(bot, tournament, pairing) : null);
  if (known || !settings.threads) return known;
  return bot.channels
    .thread(channelId, undefined, threadNames(tournament, pairing))
    .catch((error: unknown) => {
      // Creating a thread has no nonce, so only a request that certainly did nothing is tried again.
      if (isUnanswered(error)) return null;
      throw error;
    });
}

function threadsOf(pairings: readonly PairingRecord[]): Set<string> {
  return new Set(pairings.flatMap(({ threadId }) => threadId ?? []));
}

/**
 * One of an arena's threads in which nobody is playing, and which has not been locked or deleted. It prefers
 * the one in which either captain last played, since they are probably still looking at it.
 */
function freeThread(
  { client }: BotContext,
  { pairings }: Tournament,
  { sides }: PairingRecord,
): string | null {
  const busy = threadsOf(pairings.filter(({ settled }) => !settled));
  const isUsable = (id: string): boolean => {
    const thread = client.channels.cache.get(id);
    return thread?.isThread() === true && !thread.locked;
  };
  const own = pairings.filter((each) => each.sides.some((side) => sides.includes(side))).reverse();
  return [...threadsOf([...own, ...pairings])].find((id) => !busy.has(id) && isUsable(id)) ?? null;
}

/**
 * Names to try for a new thread. The second is used if AutoMod refuses the first. Neither has a score, since
 * Discord limits how often a thread is renamed.
 */
function threadNames(tournament: Tournament, pairing: PairingRecord): string[] {
  const { settings, pairings } = tournament;
  const t = wordsIn(settings.language);
  const table = t('arena.table', { number: threadsOf(pairings).size + 1 });
  const names = formatOf(tournament).isDropIn
    ? [dotted(table, tournamentName(t, settings)), table]
    : [pairingName(t, tournament, pairing, String), roundName(t, tournament, pairing)];
  return names.map((name) => clip(name, MAX_THREAD_NAME));
}

import { wordsIn } from '../../../locales/words.js';
import { MINUTE } from '../../../service/time.js';
import { waitingPairings } from '../../../service/tournaments/pairings.js';
import {
  beginPairing,
  bringUpToDate,
  findTournament,
  notePost,
  type Tournament,
} from '../../../service/tournaments/tournaments.js';
import type { BotContext } from '../../answering/context.js';
import { errorCode, Throttled, Unreachable } from '../../transport/api.js';
import { publicly } from '../../transport/post.js';
import { crowning, pairingThreadNames, tournamentCard } from './messages.js';

/**
 * Brings Discord up to date with a tournament: it begins the pairings that are ready, redraws the card and
 * names the champion. While sign-up is open, it returns the time at which that ends.
 */
export async function runTournament(bot: BotContext, id: string): Promise<Date | null> {
  const { service } = bot;
  const before = await bringUpToDate(service, id);
  if (!before) return null;
  // Threads are started one at a time, since Discord does not publish their rate limit.
  for (const index of waitingPairings(before))
    await beginPairing(service, before, index, await threadFor(bot, before, index));

  const tournament = (await findTournament(service, id)) ?? before;
  // If Discord refuses a post, we only log it. The matches can go on without the posts.
  for (const post of [updateCard, crown]) {
    await post(bot, tournament).catch((err: unknown) => {
      if (errorCode(err) === null) throw err;
      service.log.warn({ err, tournamentId: id }, 'could not post for a tournament');
    });
  }
  return tournament.state === 'open' ? tournament.closesAt : null;
}

async function threadFor(
  { channels }: BotContext,
  tournament: Tournament,
  index: number,
): Promise<string | null> {
  const { bracket, threadIds, settings, channelId } = tournament;
  const [pairing, known] = [bracket[index], threadIds[index]];
  if (known || !pairing || !settings.threads) return known ?? null;
  const names = pairingThreadNames(wordsIn(settings.language), tournament, pairing);
  return channels.thread(channelId, undefined, names).catch((error: unknown) => {
    // Creating a thread has no nonce, so only a request that certainly did nothing is tried again.
    const isWorthWaiting = error instanceof Throttled && error.waitMs <= MINUTE;
    if (error instanceof Unreachable && !isWorthWaiting) return null;
    throw error;
  });
}

async function updateCard({ service, channels }: BotContext, tournament: Tournament): Promise<void> {
  const { id, channelId, messageId, settings, state } = tournament;
  const card = publicly(await tournamentCard(wordsIn(settings.language), tournament));
  if (messageId && (await channels.edit({ channelId, messageId }, card))) return;
  if (state === 'over' || state === 'cancelled') return;
  await notePost(service, id, { messageId: await channels.post(channelId, card, `card ${id} ${messageId}`) });
  // The old card may still exist, if Discord only refused to edit it.
  if (messageId) await channels.delete({ channelId, messageId });
}

async function crown({ service, channels }: BotContext, tournament: Tournament): Promise<void> {
  const { id, channelId, settings, state, crowned } = tournament;
  if (state !== 'over' || crowned) return;
  await channels.post(
    channelId,
    publicly(await crowning(wordsIn(settings.language), tournament)),
    `champion ${id}`,
  );
  await notePost(service, id, { crowned: true });
}

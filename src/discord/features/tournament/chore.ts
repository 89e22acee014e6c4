import { RESTJSONErrorCodes as Code } from 'discord.js';
import { formatOf } from '../../../game/tournament/formats.js';
import { wordsIn } from '../../../locales/words.js';
import { after, DAY, SECOND } from '../../../service/time.js';
import { noteChannelDeleted, stopMatchesOf } from '../../../service/tournaments/cancelling.js';
import {
  findTournament,
  isLive,
  type PairingRecord,
  type Tournament,
} from '../../../service/tournaments/lookup.js';
import { beginPairing, waitingPairings } from '../../../service/tournaments/pairings.js';
import {
  bringUpToDate,
  notePost,
  recheckTournaments,
  stalledMatchesOf,
} from '../../../service/tournaments/upkeep.js';
import type { BotContext } from '../../answering/context.js';
import { tournamentName } from '../../parts/names.js';
import { clip, dotted } from '../../parts/text.js';
import { MAX_THREAD_NAME } from '../../transport/channels.js';
import { errorCode, hasCode, isUnanswered } from '../../transport/failures.js';
import { publicly } from '../../transport/post.js';
import { ARENA_REST, followHome, updateCard } from './live-card.js';
import { pairingName, roundName } from './naming.js';
import { lastPosts, remind, tellNewTime } from './posts.js';

/** How often a running tournament is looked at, and how soon a post that Discord refused is tried again. */
const WATCH = 30 * SECOND;
/** How long after a tournament has ended its last posts are still worth trying. */
const LAST_TRY = 7 * DAY;

/**
 * Brings Discord up to date with a tournament: it begins the pairings that are ready, redraws the card and
 * makes the last post. Returns when the tournament next needs looking at.
 */
export async function runTournament(bot: BotContext, id: string): Promise<Date | null> {
  const { service, announcer, uptime } = bot;
  const found = await bringUpToDate(service, id, uptime);
  if (!found) return null;
  if (found.state === 'cancelled' && !found.crowned)
    for (const match of await stopMatchesOf(service, found)) await announcer.announce(match);

  const retry =
    isLive(found) || service.now() < after(found.changedAt, LAST_TRY) ? after(service.now(), WATCH) : null;
  // While the bot is out of the server, Discord may report the channel as unknown although it still exists.
  // We wait, rather than call the tournament off.
  if (!bot.client.guilds.cache.get(found.guildId)?.available) return retry;
  try {
    const tournament = await startMatches(bot, await followHome(bot, found));
    const cardDueAt = await updateCard(bot, tournament);
    await tellNewTime(bot, tournament);
    const reminderDueAt = await remind(bot, tournament);
    await postLast(bot, tournament);
    return soonest(cardDueAt, reminderDueAt, nextLook(tournament, service.now()));
  } catch (err) {
    if (errorCode(err) === null) throw err;
    if (hasCode(err, Code.UnknownChannel)) return noteChannelDeleted(service, found).then(() => null);
    // A missing permission is met again at every try until it is put right, so it is not worth a warning.
    const level = hasCode(err, Code.MissingAccess, Code.MissingPermissions) ? 'debug' : 'warn';
    service.log[level]({ err, tournamentId: id }, 'could not post for a tournament');
    return soonest(retry, nextLook(found, service.now()));
  }
}

function soonest(...times: readonly (Date | null)[]): Date | null {
  return times.reduce((best, time) => (time && (!best || time < best) ? time : best), null);
}

function nextLook({ state, settings, closesAt, endsAt }: Tournament, now: Date): Date | null {
  if (state !== 'running') return state === 'open' ? closesAt : null;
  return soonest(endsAt, after(now, formatOf({ settings }).isDropIn ? ARENA_REST : WATCH));
}

/**
 * Opens the matches that are due, and announces again those that Discord refused. It throws before either if
 * the bot cannot see the channel. Returns the updated tournament.
 */
async function startMatches(bot: BotContext, before: Tournament): Promise<Tournament> {
  const { service, channels, announcer, client } = bot;
  if (!isLive(before)) return before;
  const [waiting, stalled] = [waitingPairings(before), await stalledMatchesOf(service, before)];
  // Reading the channel's type tests that the channel still exists, and that the bot may view it.
  if (waiting.length + stalled.length > 0 || !client.channels.cache.has(before.channelId))
    await channels.typeOf(before.channelId);
  // The matches share their channel's permissions, so if one is blocked, all are.
  for (const id of stalled) if ((await announcer.announce(id)) === 'blocked') break;
  if (waiting.length === 0) return before;

  let { pairings } = before;
  // Threads are started one at a time, since Discord does not publish their rate limit.
  for (const [position, pairing] of waiting) {
    const tournament = { ...before, pairings };
    pairings = await beginPairing(service, tournament, position, await threadFor(bot, tournament, pairing));
  }
  return (await findTournament(service, before.id)) ?? before;
}

async function postLast({ service, channels }: BotContext, tournament: Tournament): Promise<void> {
  const { id, channelId, settings, crowned } = tournament;
  if (isLive(tournament) || crowned) return;
  for (const [nth, post] of lastPosts(wordsIn(settings.language), tournament).entries())
    await channels.post(channelId, publicly(post), `last ${id} ${nth}`);
  await notePost(service, id, { crowned: true });
  // Next week's card waits for this post, so that it comes below it.
  if (settings.weekly) await recheckTournaments(service, tournament.guildId);
}

/** The thread for a pairing's next match, or null if the match is to be played in the channel. */
async function threadFor(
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

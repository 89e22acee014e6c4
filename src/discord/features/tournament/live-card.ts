import { channelMention } from '@discordjs/builders';
import { formatOf } from '../../../game/tournament/formats.js';
import { wordsIn } from '../../../locales/words.js';
import { settingsOf } from '../../../service/guilds.js';
import { after, SECOND } from '../../../service/time.js';
import { findTournament, isLive, type Tournament } from '../../../service/tournaments/lookup.js';
import { notePost, redrawSoon, relocate } from '../../../service/tournaments/upkeep.js';
import type { BotContext, Context } from '../../answering/context.js';
import { homeInsteadOf } from '../../answering/home.js';
import { customId } from '../../parts/custom-id.js';
import { canStartThreadsIn, missingToPostIn } from '../../parts/permissions.js';
import { lines } from '../../parts/text.js';
import { ifRefused } from '../../transport/failures.js';
import type { Surface } from '../../transport/lanes.js';
import { fingerprint, type PublicPost, publicly } from '../../transport/post.js';
import { IN_DOUBT_FOR } from '../../transport/shown.js';
import { cardOf } from './card.js';
import { heading } from './naming.js';

// The one writer of a tournament's public card.

/** The least time between two edits of an arena's card. */
export const ARENA_REST = 5 * SECOND;

/** The tournament's chore does the redrawing, since it knows how to wait and to try again. */
function surfaceOf({ service }: BotContext, tournament: Tournament): Surface {
  return { key: `card ${tournament.id}`, redraw: () => redrawSoon(service, tournament) };
}

async function draw(bot: BotContext, tournament: Tournament): Promise<PublicPost> {
  const card = await cardOf(bot.service, wordsIn(tournament.settings.language), tournament);
  return publicly({ ...card, onUnanswered: () => bot.lanes.owe(surfaceOf(bot, tournament)) });
}

/** Answers the command that has created a tournament with its card. */
export function postFirstCard(context: Context, tournament: Tournament): Promise<void> {
  const { service, lanes, reply } = context;
  return lanes.answer(reply, surfaceOf(context, tournament), async () => {
    const card = await draw(context, tournament);
    await notePost(service, tournament.id, { messageId: await reply.say(card), shows: fingerprint(card) });
  });
}

/**
 * Redraws a card that is out of date, or posts one if there is none. If it is too soon for that, this returns
 * when to try again.
 */
export function updateCard(bot: BotContext, loaded: Tournament): Promise<Date | null> {
  const { service, channels, lanes } = bot;
  const surface = surfaceOf(bot, loaded);
  return lanes.run(surface.key, async () => {
    // A large arena is costly to load. Only the first card has another writer, and any other change to a
    // tournament runs its chore again.
    const tournament = loaded.messageId ? loaded : ((await findTournament(service, loaded.id)) ?? loaded);
    const { id, channelId, messageId, drawnAt } = tournament;
    const card = await draw(bot, tournament);
    const shows = fingerprint(card);
    if (shows === tournament.shows) return null;
    // A first card that got no answer may yet appear.
    if (!messageId && lanes.isOwed(surface)) return after(service.now(), IN_DOUBT_FOR);
    const restsUntil = formatOf(tournament).isDropIn && drawnAt && after(drawnAt, ARENA_REST);
    if (restsUntil && restsUntil > service.now()) return restsUntil;

    const edit = async (cardId: string | null): Promise<string | null> =>
      cardId && (await channels.edit({ channelId, messageId: cardId }, card)) ? cardId : null;
    // A tournament can return to a channel in which Discord still remembers its first card's nonce.
    const purpose = `card ${id} ${messageId ?? Number(tournament.changedAt)}`;
    const live =
      (await edit(messageId)) ??
      (await edit(await unrecordedCard(bot, tournament))) ??
      (isLive(tournament) ? await channels.post(channelId, card, purpose) : messageId);
    await notePost(service, id, { shows, drawnAt: service.now(), messageId: live });
    // The old card may still exist, if Discord only refused to edit it.
    if (messageId && live !== messageId) await channels.delete({ channelId, messageId });
    return null;
  });
}

/**
 * Moves a weekly tournament's sign-up to the server's home channel, and turns its old card into a link. Once its
 * reminder has gone out, people are gathering where it is, so only next week's moves. Returns it as it then is.
 */
export async function followHome(bot: BotContext, tournament: Tournament): Promise<Tournament> {
  const { service, channels, lanes, client } = bot;
  const { id, guildId, channelId, messageId, state, settings, reminded, toRemind } = tournament;
  if (!settings.weekly || state !== 'open' || reminded || toRemind !== null) return tournament;
  const guild = client.guilds.cache.get(guildId);
  const homeId = homeInsteadOf(channelId, guild, await settingsOf(service, guildId));
  const home = homeId && guild?.channels.cache.get(homeId);
  if (!home || missingToPostIn(home).length > 0) return tournament;

  const t = wordsIn(settings.language);
  const content = lines(
    heading(t, tournament),
    t('calendar.relocated', { channel: channelMention(home.id) }),
  );
  await lanes.run(surfaceOf(bot, tournament).key, async () => {
    if (messageId)
      await channels.edit({ channelId, messageId }, publicly({ content })).catch(ifRefused(() => false));
    await relocate(service, tournament, home.id, canStartThreadsIn(home));
  });
  return (await findTournament(service, id)) ?? tournament;
}

/** A card that was posted, but not recorded because the bot died or lost Discord's answer. Only a card has Leave. */
async function unrecordedCard(
  { channels }: BotContext,
  { id, channelId, messageId }: Tournament,
): Promise<string | null> {
  const latest = await channels.latestOwn(channelId);
  const card = latest.find(({ buttonIds }) => buttonIds.includes(customId('quit', id)));
  return card && BigInt(card.id) > BigInt(messageId ?? 0) ? card.id : null;
}

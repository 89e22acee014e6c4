import { formatOf } from '../../../game/tournament/formats.js';
import { wordsIn } from '../../../locales/words.js';
import { after, SECOND } from '../../../service/time.js';
import { findTournament, isLive, type Tournament } from '../../../service/tournaments/lookup.js';
import { notePost, redrawSoon } from '../../../service/tournaments/upkeep.js';
import type { BotContext, Context } from '../../answering/context.js';
import { customId } from '../../parts/custom-id.js';
import type { Surface } from '../../transport/lanes.js';
import { fingerprint, type PublicPost, publicly } from '../../transport/post.js';
import { IN_DOUBT_FOR } from '../../transport/shown.js';
import { cardOf } from './card.js';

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
    const live =
      (await edit(messageId)) ??
      (await edit(await unrecordedCard(bot, tournament))) ??
      (isLive(tournament) ? await channels.post(channelId, card, `card ${id} ${messageId}`) : messageId);
    await notePost(service, id, { shows, drawnAt: service.now(), messageId: live });
    // The old card may still exist, if Discord only refused to edit it.
    if (messageId && live !== messageId) await channels.delete({ channelId, messageId });
    return null;
  });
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

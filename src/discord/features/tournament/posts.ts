import { userMention } from '@discordjs/builders';
import { ChannelType } from 'discord.js';
import { formatOf } from '../../../game/tournament/formats.js';
import { type Words, wordsIn } from '../../../locales/words.js';
import { captainAt } from '../../../service/competition/progress.js';
import { sequelOf } from '../../../service/competition/weekly.js';
import type { Service } from '../../../service/service.js';
import { findTournament, type Tournament } from '../../../service/tournaments/lookup.js';
import { claimReminder, noteTold, reminderTime } from '../../../service/tournaments/reminding.js';
import type { BotContext } from '../../answering/context.js';
import { medalFor } from '../../messages/ranks.js';
import { button, buttonRows, type Choice, playRows } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { dotted, fitting, lines, relative } from '../../parts/text.js';
import { type Draft, publicly } from '../../transport/post.js';
import { fullDate, sequelLine } from './calendar.js';
import { championsOf, joinButton, outcomeLine, withChart } from './card.js';
import { entrantName, heading } from './naming.js';

// The messages that a tournament posts beside its card.

/** The characters kept for the other text when a podium with many ties is cut to fit. */
const RESERVED = 550;

/** `text` followed by mentions of these people, in as many messages as that takes. */
function mentioning(text: string, ids: readonly string[]): Draft[] {
  const count = fitting(ids.map(userMention), text.length).length;
  const [ping, rest] = [ids.slice(0, count), ids.slice(count)];
  const message = { content: lines(text, ping.map(userMention).join(' ')), ping };
  return rest.length > 0 ? [message, ...mentioning('', rest)] : [message];
}

/** The entrants who are still in, and have not turned pings off. */
function pingable(tournament: Tournament): string[] {
  return tournament.entrants.flatMap(({ captainId, left }) =>
    !left && tournament.captain(captainId).pings ? captainId : [],
  );
}

/** What a tournament that has ended says last: who won, or why it was called off. */
export function lastPosts(t: Words, tournament: Tournament): Draft[] {
  const { state, cancelReason, entrants } = tournament;
  const sequel = sequelLine(t, tournament);
  if (state === 'over') {
    const message = crowning(t, tournament);
    const content = lines(message.content, sequel);
    return [withChart(t, tournament, { ...message, content })];
  }
  const hasAudience = entrants.length > 0 || sequelOf(tournament) === 'abandoned';
  if (cancelReason === null || cancelReason === 'channel-deleted' || !hasAudience) return [];
  const text = lines(
    heading(t, tournament),
    t('tournament.cancelled'),
    t(`tournament.because.${cancelReason}`),
    sequel,
  );
  return mentioning(text, pingable(tournament));
}

function crowning(t: Words, tournament: Tournament): Draft {
  const [champion] = championsOf(tournament);
  if (champion === undefined) return { content: lines(heading(t, tournament), outcomeLine(t, tournament)) };
  const pingOf = (number: number): string[] => {
    const id = captainAt(tournament, number);
    return id !== null && tournament.captain(id).pings ? [id] : [];
  };
  const call = (number: number): string =>
    pingOf(number).map(userMention)[0] ?? entrantName(t, tournament, number);
  if (formatOf(tournament).eliminates) {
    const content = lines(heading(t, tournament), t('tournament.champion', { name: call(champion) }));
    return { content, ping: pingOf(champion) };
  }
  const podium = formatOf(tournament)
    .standings(tournament.pairings)
    .filter(({ place, points }) => medalFor(place) && points > 0);
  const steps = fitting(
    podium.map(({ number, place, points }) =>
      dotted(`${medalFor(place)} ${call(number)}`, t('arena.points', { points })),
    ),
    RESERVED,
  );
  return {
    content: lines(heading(t, tournament), t('arena.podium'), ...steps),
    ping: podium.slice(0, steps.length).flatMap(({ number }) => pingOf(number)),
    rows: playRows(t),
  };
}

/** Those with pings on. Anyone who played and then left counts, since that is how a night in an arena ends. */
async function lastWeeksEntrants(service: Service, { settings: { weekly } }: Tournament): Promise<string[]> {
  const last = weekly?.previousId ? await findTournament(service, weekly.previousId) : null;
  return last?.entrants.flatMap(({ captainId }) => (last.captain(captainId).pings ? captainId : [])) ?? [];
}

/** Posts the reminder before a timed start if it is due. Otherwise it returns when that will be, if ever. */
export async function remind(bot: BotContext, tournament: Tournament): Promise<Date | null> {
  const { service, channels, client } = bot;
  const dueAt = reminderTime(tournament);
  if (dueAt === null || dueAt > service.now()) return dueAt;
  const { channelId, settings, closesAt, toRemind } = tournament;
  // A mention adds its member to a private thread, so only entrants are mentioned in one.
  const type = client.channels.cache.get(channelId)?.type ?? (await channels.typeOf(channelId));
  const lastWeek = type === ChannelType.PrivateThread ? null : await lastWeeksEntrants(service, tournament);
  const ids = await claimReminder(service, tournament, pingable(tournament), lastWeek);
  if (ids === null) return null;

  const t = wordsIn(settings.language);
  const text = lines(heading(t, tournament), t('calendar.reminder', { when: relative(closesAt) }));
  await postOnce(bot, tournament, mentioning(text, ids), joinButton(t, tournament), toRemind !== null);
  await noteTold(service, tournament, 'reminder');
  return null;
}

/** Tells the entrants of a new time, if they have yet to hear of it. */
export async function tellNewTime(bot: BotContext, tournament: Tournament): Promise<void> {
  const { id, state, settings, closesAt } = tournament;
  if (state !== 'open' || !settings.owesNewTime) return;
  const t = wordsIn(settings.language);
  const text = lines(
    heading(t, tournament),
    t('calendar.newTime', { date: fullDate(closesAt), when: relative(closesAt) }),
  );
  const leave = button(t, 'leave', [], { id: customId('quit', id) });
  await postOnce(bot, tournament, mentioning(text, pingable(tournament)), leave, true);
  await noteTold(bot.service, tournament, 'new-time');
}

/**
 * Posts messages about a tournament's start, with one button under the first. An earlier try may have posted
 * them so long ago that Discord has forgotten their nonces, so they are looked for by that button. Its id counts
 * the tournament's new times, which tells them from the messages about an earlier start.
 */
async function postOnce(
  { channels }: BotContext,
  { channelId, settings: { retimings } }: Tournament,
  drafts: readonly Draft[],
  choice: Choice,
  mayBePosted: boolean,
): Promise<void> {
  const id = retimings ? customId(choice.id, retimings) : choice.id;
  const newestFirst = mayBePosted ? await channels.latestOwn(channelId) : [];
  const posted = newestFirst.slice(0, newestFirst.findIndex(({ buttonIds }) => buttonIds.join() === id) + 1);
  for (const [nth, draft] of drafts.entries()) {
    const isFirst = nth === 0;
    if (posted.some(({ content }) => isFirst || content === draft.content)) continue;
    const rows = buttonRows(isFirst && { ...choice, id });
    await channels.post(channelId, publicly({ ...draft, rows }), `${id} ${nth}`);
  }
}

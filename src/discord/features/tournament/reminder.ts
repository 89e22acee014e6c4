import { ChannelType } from 'discord.js';
import { wordsIn } from '../../../locales/words.js';
import type { Tournament } from '../../../service/tournaments/lookup.js';
import { claimReminder, noteReminded, reminderTime } from '../../../service/tournaments/reminding.js';
import type { BotContext } from '../../answering/context.js';
import { buttonRows } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { lines, relative } from '../../parts/text.js';
import type { Seen } from '../../transport/channels.js';
import { publicly } from '../../transport/post.js';
import { joinButton } from './card.js';
import { heading } from './naming.js';
import { mentioning, pingable } from './posts.js';

/** Posts the reminder before a timed start if it is due. Otherwise it returns when that will be, if ever. */
export async function remind(
  { service, channels, client }: BotContext,
  tournament: Tournament,
): Promise<Date | null> {
  const dueAt = reminderTime(tournament);
  if (dueAt === null || dueAt > service.now()) return dueAt;
  const { id, channelId, settings, closesAt, toRemind } = tournament;
  // A mention adds its member to a private thread, so only entrants are mentioned in one.
  const type = client.channels.cache.get(channelId)?.type ?? (await channels.typeOf(channelId));
  const ids = await claimReminder(
    service,
    tournament,
    pingable(tournament),
    type !== ChannelType.PrivateThread,
  );
  if (ids === null) return null;

  const t = wordsIn(settings.language);
  const text = lines(heading(t, tournament), t('calendar.reminder', { when: relative(closesAt) }));
  // An earlier try may have posted the reminder so long ago that Discord has forgotten its nonce.
  const posted = toRemind === null ? [] : sinceReminder(await channels.latestOwn(channelId), id);
  for (const [nth, draft] of mentioning(text, ids).entries()) {
    const isFirst = nth === 0;
    if (posted.some(({ content }) => isFirst || content === draft.content)) continue;
    const rows = buttonRows(isFirst && joinButton(t, tournament));
    await channels.post(channelId, publicly({ ...draft, rows }), `reminder ${id} ${nth}`);
  }
  await noteReminded(service, tournament);
  return null;
}

/** A tournament's reminder and the bot's messages after it. Only the reminder has Join as its one button. */
function sinceReminder(newestFirst: readonly Seen[], id: string): Seen[] {
  const isReminder = ({ buttonIds }: Seen): boolean => buttonIds.join() === customId('join', id);
  return newestFirst.slice(0, newestFirst.findIndex(isReminder) + 1);
}

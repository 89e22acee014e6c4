import { type Words, wordsIn } from '../../../locales/words.js';
import { duelPage, serverStreak, winsOn } from '../../../service/competition/leaderboard.js';
import { settingsOf } from '../../../service/guilds.js';
import { after, DAY, dayOf, monthOf, monthStart, nextDay } from '../../../service/time.js';
import type { BotContext } from '../../answering/context.js';
import { serverLanguage } from '../../answering/home.js';
import { monthName, rankLine } from '../../messages/ranks.js';
import { button, buttonRows, Primary } from '../../parts/components.js';
import { dotted, lines, small } from '../../parts/text.js';
import { errorCode } from '../../transport/api.js';
import { type Draft, publicly } from '../../transport/post.js';

// The scheduled posts of a server's home channel. Each is a chore, and returns the time at which it is next
// due.

const MEDALS = ['🥇', '🥈', '🥉'];

/** With a full page of the day's own winners, this many more still fit in one message. */
const MAX_LATE = 5;

/** Posts the daily hunts that were won yesterday, if there were any. */
export async function postDigest(bot: BotContext, guildId: string): Promise<Date> {
  const { service } = bot;
  const now = service.now();
  const yesterday = after(now, -DAY);
  const day = dayOf(yesterday);
  const { onTime, late } = await winsOn(service, guildId, yesterday);
  const { rows, count } = onTime;
  if (count > 0 || late.length > 0) {
    const streak = await serverStreak(service, guildId, yesterday);
    await postAtHome(bot, guildId, `digest ${day}`, (t) => ({
      content: lines(
        t('digest.title', { day }),
        ...rows.map((row) => `${row.rank === 1 ? '👑 ' : ''}${rankLine(t, row)}`),
        count > rows.length && small(t('list.more', { count: count - rows.length })),
        late.length > 0 && t('digest.late'),
        ...late.slice(0, MAX_LATE).map((row) => dotted(row.board, rankLine(t, row))),
        late.length > MAX_LATE && small(t('list.more', { count: late.length - MAX_LATE })),
        streak > 0 && t('digest.streak', { days: streak }),
      ),
      rows: buttonRows(button(t, 'daily', [], { style: Primary })),
    }));
  }
  return nextDay(now);
}

/** Posts the top three of the month that has just ended. */
export async function postSeason(bot: BotContext, guildId: string): Promise<Date> {
  const now = bot.service.now();
  const month = monthOf(monthStart(now, -1));
  const { rows } = await duelPage(bot.service, { guildId, captainId: null, page: 0 }, month);
  const top = rows.filter(({ rank, score }) => rank <= MEDALS.length && score > 0);
  if (top.length > 0) {
    await postAtHome(bot, guildId, `season ${month}`, (t) => ({
      content: lines(
        t('season.over', { month: monthName(t, month) }),
        ...top.map((row) => `${MEDALS[row.rank - 1]} ${rankLine(t, row)}`),
      ),
    }));
  }
  return monthStart(now, 1);
}

/**
 * If Discord refuses the post, it is logged and skipped. Any other error is thrown, so that the chore is
 * retried.
 */
async function postAtHome(
  { service, client, channels }: BotContext,
  guildId: string,
  purpose: string,
  draft: (t: Words) => Draft,
): Promise<void> {
  const settings = await settingsOf(service, guildId);
  if (settings.channelId === null) return;
  const t = wordsIn(serverLanguage(client.guilds.cache.get(guildId), settings));
  await channels.post(settings.channelId, publicly(draft(t)), purpose).catch((err: unknown) => {
    if (errorCode(err) === null) throw err;
    service.log.warn({ err, guildId }, 'could not post in a home channel');
  });
}

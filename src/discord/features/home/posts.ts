import { userMention } from '@discordjs/builders';
import { type Words, wordsIn } from '../../../locales/words.js';
import { drawTable } from '../../../render/index.js';
import { captainsNamed } from '../../../service/captains.js';
import { duelPage, serverStreak, winsOn } from '../../../service/competition/leaderboard.js';
import { earnsMedal } from '../../../service/competition/seasons.js';
import { settingsOf } from '../../../service/guilds.js';
import { after, DAY, dayOf, monthOf, monthStart, nextDay } from '../../../service/time.js';
import type { BotContext } from '../../answering/context.js';
import { serverLanguage } from '../../answering/home.js';
import { figuresOf, medalFor, monthName, rankLine } from '../../messages/ranks.js';
import { button, buttonRows, Primary, playRows } from '../../parts/components.js';
import { escapedName, personName } from '../../parts/names.js';
import { drawing } from '../../parts/pictured.js';
import { dotted, lines, small } from '../../parts/text.js';
import { ifRefused } from '../../transport/failures.js';
import { type Draft, publicly } from '../../transport/post.js';

// The scheduled posts of a server's home channel. Each is a chore, and returns the time at which it is next
// due.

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

/** Posts the table of the month that has just ended, and mentions its medallists unless their pings are off. */
export async function postSeason(bot: BotContext, guildId: string): Promise<Date> {
  const now = bot.service.now();
  const month = monthOf(monthStart(now, -1));
  const { rows } = await duelPage(bot.service, { guildId, captainId: null, page: 0 }, month);
  const scorers = rows.filter(({ score }) => score > 0);
  if (scorers.length > 0) {
    const captains = await captainsNamed(
      bot.service,
      scorers.map(({ captainId }) => captainId),
      guildId,
    );
    const podium = scorers.filter(earnsMedal);
    const ping = podium.map(({ captainId }) => captainId).filter((id) => captains(id).pings);
    await postAtHome(bot, guildId, `season ${month}`, (t) => {
      const content = lines(
        t('season.over', { month: monthName(t, month) }),
        ...podium.map((row) => {
          const who = ping.includes(row.captainId) ? userMention(row.captainId) : escapedName(t, row);
          return dotted(`${medalFor(row.rank)} ${who}`, figuresOf(t, row));
        }),
      );
      const table = scorers.map(({ rank, name, captainId, score }) => ({
        place: rank,
        nameplate: { name: personName(t, name), username: captains(captainId).username },
        points: score,
      }));
      const files = drawing('season.png', drawTable, table, t);
      return { content, ping, files, rows: playRows(t), plain: () => content };
    });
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
  await channels
    .post(settings.channelId, publicly(draft(t)), purpose)
    .catch(ifRefused((err) => service.log.warn({ err, guildId }, 'could not post in a home channel')));
}

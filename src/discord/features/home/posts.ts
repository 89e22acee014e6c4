import { userMention } from '@discordjs/builders';
import { type Words, wordsIn } from '../../../locales/words.js';
import { drawTable } from '../../../render/index.js';
import { captainsNamed } from '../../../service/captains.js';
import { duelPage, serverStreak, winsOn } from '../../../service/competition/leaderboard.js';
import { earnsMedal } from '../../../service/competition/seasons.js';
import { dayAt, endOf } from '../../../service/days.js';
import { changeSettings, settingsOf } from '../../../service/guilds.js';
import { after, MINUTE, monthOf, monthStart } from '../../../service/time.js';
import type { BotContext } from '../../answering/context.js';
import { serverLanguage } from '../../answering/home.js';
import { figuresOf, medalFor, monthName, rankLine } from '../../messages/ranks.js';
import { button, buttonRows, Primary, playRows } from '../../parts/components.js';
import { escapedName, personName } from '../../parts/names.js';
import { isOpenToAll } from '../../parts/permissions.js';
import { drawing } from '../../parts/pictured.js';
import { dotted, lines, small } from '../../parts/text.js';
import { ifRefused } from '../../transport/failures.js';
import { type Draft, publicly } from '../../transport/post.js';

// A server's scheduled posts. Each is a chore, and returns the time at which it is next due, if ever.

/** With a full page of the day's own winners, this many more still fit in one message. */
const MAX_LATE = 5;

/** Posts the daily hunts that were won on one day, once it is over. `subject` is the server's id and that day. */
export async function postDigest(bot: BotContext, subject: string): Promise<Date | null> {
  const { service, client } = bot;
  const [guildId = '', day = ''] = subject.split(' ');
  const [settings, guild] = [await settingsOf(service, guildId), client.guilds.cache.get(guildId)];
  if (dayAt(settings, service.now()) <= day) return endOf(settings, day);
  if (settings.digest === false || !guild) return null;
  if (!guild.available) return after(service.now(), MINUTE);

  const { onTime, late, channelIds } = await winsOn(service, guildId, day);
  const { rows, count } = onTime;
  const isAsked = settings.digest === true;
  const home = settings.channelId;
  const places = home && guild.channels.cache.has(home) ? [home] : channelIds;
  const channelId = places.find((id) => isOpenToAll(guild.channels.cache.get(id))) ?? (isAsked && places[0]);
  const finishers = new Set([...rows, ...late].map(({ captainId }) => captainId)).size;
  if (!channelId || finishers < (isAsked ? 1 : 2)) return null;

  const streak = await serverStreak(service, guildId, day);
  const explains = !isAsked && !settings.digestExplained;
  const isPosted = await postIn(bot, guildId, channelId, `digest ${day}`, (t) => ({
    content: lines(
      t('digest.title', { day }),
      ...rows.map((row) => `${row.rank === 1 ? '👑 ' : ''}${rankLine(t, row)}`),
      count > rows.length && small(t('list.more', { count: count - rows.length })),
      late.length > 0 && t('digest.late'),
      ...late.slice(0, MAX_LATE).map((row) => dotted(row.board, rankLine(t, row))),
      late.length > MAX_LATE && small(t('list.more', { count: late.length - MAX_LATE })),
      streak > 0 && t('digest.streak', { days: streak }),
      explains && small(t('digest.howToStop')),
    ),
    rows: buttonRows(button(t, 'daily', [], { style: Primary })),
  }));
  if (explains && isPosted) await changeSettings(service, guildId, { digestExplained: true });
  return null;
}

/** Posts the table of the month that has just ended, and mentions its medallists unless their pings are off. */
export async function postSeason(bot: BotContext, guildId: string): Promise<Date> {
  const now = bot.service.now();
  const month = monthOf(monthStart(now, -1));
  const { rows } = await duelPage(bot.service, { guildId, captainId: null, page: 0 }, month);
  const scorers = rows.filter(({ score }) => score > 0);
  const { channelId } = await settingsOf(bot.service, guildId);
  if (channelId && scorers.length > 0) {
    const ids = scorers.map(({ captainId }) => captainId);
    const captains = await captainsNamed(bot.service, ids, guildId);
    const podium = scorers.filter(earnsMedal);
    const ping = podium.map(({ captainId }) => captainId).filter((id) => captains(id).pings);
    await postIn(bot, guildId, channelId, `season ${month}`, (t) => {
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
 * If Discord refuses the post, it is logged and skipped, and this returns false. Any other error is thrown,
 * so that the chore is retried.
 */
async function postIn(
  { service, client, channels }: BotContext,
  guildId: string,
  channelId: string,
  purpose: string,
  draft: (t: Words) => Draft,
): Promise<boolean> {
  const settings = await settingsOf(service, guildId);
  const t = wordsIn(serverLanguage(client.guilds.cache.get(guildId), settings));
  const posted = await channels
    .post(channelId, publicly(draft(t)), purpose)
    .catch(ifRefused((err) => service.log.warn({ err, guildId }, 'could not make a scheduled post')));
  return posted !== undefined;
}

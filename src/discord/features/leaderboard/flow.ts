import { ENGLISH } from '../../../locales/catalogue.js';
import { wordsIn } from '../../../locales/words.js';
import {
  ALL_TIME,
  duelPage,
  huntPage,
  monthPage,
  SOLO_BOARD,
} from '../../../service/competition/leaderboard.js';
import { dayAt } from '../../../service/days.js';
import { type GuildSettings, settingsAt } from '../../../service/guilds.js';
import { dayOf, monthOf, monthStart } from '../../../service/time.js';
import { inServer, tell } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import type { Context } from '../../answering/context.js';
import { awayFromHome, publicLanguage } from '../../answering/home.js';
import { MAX_SUGGESTIONS } from '../../answering/which-match.js';
import { BOARDS, type BoardName, leaderboardText, monthName } from '../../messages/ranks.js';
import { button, buttonRows, playRows } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { bestMatching, fold, matching, partsOfLabel } from '../../parts/look-up.js';
import { dotted, lines, small } from '../../parts/text.js';
import { privately, publicly } from '../../transport/post.js';

export const PERIODS = ['all', 'month'] as const;

/** How far back a season can be named by its month. */
const MONTHS_NAMED = 120;

export const presses: Presses = {
  other: {
    ranks: (context, [board, period = ALL_TIME, page]) =>
      showLeaderboard(context, {
        board: BOARDS.find((each) => each === board) ?? 'duels',
        season: period === ALL_TIME ? null : period,
        page: Number(page) || 0,
      }),
  },
};

/** The daily hunt goes by the server's days, and seasons by those of UTC. */
function todayOn({ service }: Context, board: BoardName, settings: GuildSettings): string {
  return board === 'daily' ? dayAt(settings, service.now()) : dayOf(service.now());
}

function recentMonths(today: string): string[] {
  return Array.from({ length: MONTHS_NAMED }, (_, back) => monthOf(monthStart(new Date(today), -back)));
}

function describeMonth({ t }: Context, month: string): string {
  return dotted(monthName(t, month), month);
}

/** A month may have one name alone and another in a date, as `二月` and `2月`, or `luty` and `lutego`. */
function monthNames({ t }: Context): (month: string) => string[] {
  const styles: Intl.DateTimeFormatOptions[] = [
    { month: 'long' },
    { month: 'short' },
    { month: 'long', year: 'numeric' },
  ];
  const formats = [t.language, ENGLISH].flatMap((language) =>
    styles.map((style) => new Intl.DateTimeFormat(language, { ...style, timeZone: 'UTC' })),
  );
  const dated = new Intl.DateTimeFormat(t.language, { month: 'long', day: 'numeric', timeZone: 'UTC' });
  return (month) => {
    const date = new Date(`${month}-01`);
    const inDate = dated.formatToParts(date).filter(({ type }) => type === 'month');
    return [month, ...formats.map((format) => format.format(date)), ...inDate.map(({ value }) => value)];
  };
}

/** Reads `2026-11`, `11/2026`, `November` or `nov 2026`, in the caller's language or in English. */
function readSeason(context: Context, typed: string, today: string): string | null {
  const text = fold(partsOfLabel(typed)[0]);
  const [, year, month] = /^(\d{4})\D+(\d\d?)\D*$/.exec(text) ?? [];
  const [, monthFirst, yearLast] = /^(\d\d?)\D+(\d{4})$/.exec(text) ?? [];
  const numbered = `${year ?? yearLast}-${(month ?? monthFirst)?.padStart(2, '0')}`;
  if (/^\d{4}-(0[1-9]|1[0-2])$/.test(numbered)) return numbered;
  return (/\p{L}/u.test(text) && bestMatching(recentMonths(today), text, monthNames(context))[0]) || null;
}

export async function suggestSeasons(context: Context, board: BoardName, typed: string): Promise<void> {
  const today = todayOn(context, board, await settingsAt(context.service, context.place.venue));
  const months = matching(recentMonths(today), typed, monthNames(context)).slice(0, MAX_SUGGESTIONS);
  return context.reply.suggest(months.map((value) => ({ name: describeMonth(context, value), value })));
}

interface Wanted {
  readonly board: BoardName;
  readonly period?: (typeof PERIODS)[number] | null;
  readonly season: string | null;
  readonly page?: number;
}

/** The options that were given, but mean nothing for the table that is shown. */
function unusedOptions({ board, period, season }: Wanted): string[] {
  const showsAllTime = board === 'solo' || (board === 'duels' && season === null);
  const isPeriodUnused = period === 'all' ? !showsAllTime : period === 'month' && board === 'solo';
  return [
    ...(isPeriodUnused ? [`period:${period}`] : []),
    ...(board === 'solo' && season !== null ? ['season'] : []),
  ];
}

/** The command's answer is public, but paging is private, so that each reader has their own page and rank. */
export function showLeaderboard(context: Context, wanted: Wanted): Promise<void> {
  const { service, caller, reply } = context;
  const { board, season } = wanted;
  return inServer(context, async (venue) => {
    const settings = await settingsAt(service, venue);
    const today = todayOn(context, board, settings);
    const month = monthOf(new Date(today));
    const unnamed = wanted.period === 'month' ? month : ALL_TIME;
    const period =
      board === 'solo' ? ALL_TIME : season === null ? unnamed : readSeason(context, season, today);
    if (period === null) return tell(context, context.t('ranks.badSeason', { example: month }));
    const query = { guildId: venue.guildId, captainId: caller.id, page: wanted.page ?? 0 };
    const found = await (board === 'duels'
      ? duelPage(service, query, period)
      : period === ALL_TIME
        ? huntPage(service, query, board === 'solo' ? SOLO_BOARD : today)
        : monthPage(service, query, period));
    const isPublic = !reply.pressed && !awayFromHome(context, settings);
    const t = isPublic ? wordsIn(publicLanguage(context, settings)) : context.t;
    const { page, pages } = found;
    const turner = (label: 'previous' | 'next', to: number): ReturnType<typeof button> =>
      button(t, label, [], { id: customId('ranks', board, period, to), disabled: to < 0 || to >= pages });
    const paging = pages > 1 ? buttonRows(turner('previous', page - 1), turner('next', page + 1)) : [];
    const rows = found.rows.length === 0 ? playRows(t) : paging;
    const notes = unusedOptions(wanted).map((option) => small(t('ranks.unused', { option })));
    const draft = { content: lines(leaderboardText(t, found, board, period), ...notes), rows };
    await (isPublic ? reply.say(publicly(draft)) : reply.show(privately(draft)));
  });
}

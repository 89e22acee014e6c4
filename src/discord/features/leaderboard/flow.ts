import { ENGLISH } from '../../../locales/catalogue.js';
import { wordsIn } from '../../../locales/words.js';
import { ALL_TIME, duelPage, huntPage, SOLO_BOARD } from '../../../service/competition/leaderboard.js';
import { settingsOf } from '../../../service/guilds.js';
import { dayOf, monthOf, monthStart } from '../../../service/time.js';
import { inServer, tell } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import type { Context } from '../../answering/context.js';
import { awayFromHome, publicLanguage } from '../../answering/home.js';
import { MAX_SUGGESTIONS } from '../../answering/which-match.js';
import { BOARDS, type BoardName, leaderboardText, monthName } from '../../messages/ranks.js';
import { button, buttonRows, playRows } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { bestMatching, fold, matching } from '../../parts/look-up.js';
import { dotted } from '../../parts/text.js';
import { privately, publicly } from '../../transport/post.js';

export const PERIODS = ['all', 'month'] as const;

/** How far back a season can be named by its month. */
const MONTHS_NAMED = 120;

export const presses: Presses = {
  other: {
    ranks: (context, [board, period = ALL_TIME, page]) =>
      showLeaderboard(context, BOARDS.find((each) => each === board) ?? 'duels', period, Number(page) || 0),
  },
};

function recentMonths({ service }: Context): string[] {
  return Array.from({ length: MONTHS_NAMED }, (_, back) => monthOf(monthStart(service.now(), -back)));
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
function readSeason(context: Context, typed: string): string | null {
  const text = fold(typed);
  const [, year, month] = /^(\d{4})\D+(\d\d?)\D*$/.exec(text) ?? [];
  const [, monthFirst, yearLast] = /^(\d\d?)\D+(\d{4})$/.exec(text) ?? [];
  const numbered = `${year ?? yearLast}-${(month ?? monthFirst)?.padStart(2, '0')}`;
  if (/^\d{4}-(0[1-9]|1[0-2])$/.test(numbered)) return numbered;
  return (/\p{L}/u.test(text) && bestMatching(recentMonths(context), text, monthNames(context))[0]) || null;
}

export function suggestSeasons(context: Context, typed: string): Promise<void> {
  const months = matching(recentMonths(context), typed, monthNames(context)).slice(0, MAX_SUGGESTIONS);
  return context.reply.suggest(months.map((value) => ({ name: describeMonth(context, value), value })));
}

/**
 * Shows a leaderboard. `wanted` is `all`, `month` or a season. The command's answer is public, but paging is
 * private, so that each reader has their own page and rank.
 */
export function showLeaderboard(
  context: Context,
  board: BoardName,
  wanted: string,
  wantedPage = 0,
): Promise<void> {
  const { service, caller, reply } = context;
  const now = service.now();
  const period =
    wanted === ALL_TIME ? ALL_TIME : wanted === 'month' ? monthOf(now) : readSeason(context, wanted);
  if (period === null) return tell(context, context.t('ranks.badSeason', { example: monthOf(now) }));
  return inServer(context, async ({ guildId }) => {
    const query = { guildId, captainId: caller.id, page: wantedPage };
    const found = await (board === 'duels'
      ? duelPage(service, query, period)
      : huntPage(service, query, board === 'solo' ? SOLO_BOARD : dayOf(now)));
    const settings = reply.pressed ? null : await settingsOf(service, guildId);
    const isPublic = settings && !awayFromHome(context, settings);
    const t = isPublic ? wordsIn(publicLanguage(context, settings)) : context.t;
    const { page, pages } = found;
    const turner = (label: 'previous' | 'next', to: number): ReturnType<typeof button> =>
      button(t, label, [], { id: customId('ranks', board, period, to), disabled: to < 0 || to >= pages });
    const paging = pages > 1 ? buttonRows(turner('previous', page - 1), turner('next', page + 1)) : [];
    const rows = found.rows.length === 0 ? playRows(t) : paging;
    const draft = { content: leaderboardText(t, found, board, period), rows };
    await (isPublic ? reply.say(publicly(draft)) : reply.show(privately(draft)));
  });
}

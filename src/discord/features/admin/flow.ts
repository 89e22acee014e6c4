import { channelMention } from '@discordjs/builders';
import type { Words } from '../../../locales/words.js';
import { captainsNamed } from '../../../service/captains.js';
import { RANKINGS, resetRankings } from '../../../service/competition/leaderboard.js';
import { followZone } from '../../../service/days.js';
import { changeSettings, defaultMode, type GuildSettings, settingsOf } from '../../../service/guilds.js';
import { isHunt, isSamePlace, type MatchHandle } from '../../../service/handle.js';
import { clockIn } from '../../../service/local-time.js';
import { listMatchesIn, listMatchesOf } from '../../../service/matches/lookup.js';
import { objectionToEnding, stopMatch } from '../../../service/matches/stopping.js';
import { isHeldIn } from '../../../service/seats.js';
import type { Person, ServerVenue } from '../../../service/service.js';
import { recheckTournaments } from '../../../service/tournaments/upkeep.js';
import {
  conclude,
  confirm,
  inServer,
  invite,
  isManager,
  officialOf,
  refuse,
  tell,
} from '../../answering/answers.js';
import type { Args, Presses } from '../../answering/buttons.js';
import { answerChange } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { postWelcome } from '../../answering/home.js';
import { sightOf } from '../../answering/visibility.js';
import { askWhich } from '../../answering/which-match.js';
import { button, buttonRows } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { describeLanguage, escapedName, titleOf } from '../../parts/names.js';
import { missingToPostIn, permissionNames } from '../../parts/permissions.js';
import { lines, small } from '../../parts/text.js';
import { privately } from '../../transport/post.js';

const EVERYTHING = 'all';

export const presses: Presses = {
  inMatch: { end: endMatch },
  other: { reset, homeless: (context) => configure(context, { channelId: null }) },
};

/**
 * Runs `work` only for a server's manager. Every step checks again, since a server can open the command to
 * anyone, and a role can be lost between steps.
 */
export function asManager(context: Context, work: (venue: ServerVenue) => Promise<void>): Promise<void> {
  return inServer(context, (venue) =>
    isManager(context) ? work(venue) : tell(context, context.t('admin.notAllowed')),
  );
}

export function configure(context: Context, change: Partial<GuildSettings>): Promise<void> {
  const { service, interaction, reply, t } = context;
  return asManager(context, async ({ guildId }) => {
    const home = change.channelId && interaction.guild?.channels.cache.get(change.channelId);
    const lacking = home ? missingToPostIn(home) : [];
    if (home && lacking.length > 0) {
      const needs = { channel: channelMention(home.id), permissions: permissionNames(t, lacking) };
      return tell(context, t('admin.homeNeeds', needs));
    }
    const oldHome = (await settingsOf(service, guildId)).channelId;
    const settings = await changeSettings(service, guildId, change);
    const { reports, mode, pace, channelId, digest, language, timezone } = settings;
    if (change.channelId) await recheckTournaments(service, guildId);
    if (change.timezone) await followZone(service, guildId, context.uptime);
    const content = lines(
      t('admin.title'),
      t(`admin.reports.${reports}`),
      t('admin.mode', { mode: t(`mode.${defaultMode({ mode })}`) }),
      t('admin.pace', { pace: t(`pace.${pace}`) }),
      channelId ? t('admin.home', { channel: channelMention(channelId) }) : t('admin.noHome'),
      digest === null
        ? t('admin.digestUnasked')
        : t('admin.digest', { state: t(digest ? 'state.on' : 'state.off') }),
      t('admin.language', { language: describeLanguage(t, language) }),
      t('admin.timezone', { zone: timezone, time: clockIn(timezone, service.now()) }),
      small(t('admin.underWay')),
    );
    await reply.show(privately({ content, rows: buttonRows(channelId !== null && button(t, 'homeless')) }));
    if (channelId !== null && channelId !== oldHome)
      await postWelcome(context, interaction.guild?.channels.cache.get(channelId), interaction.id);
  });
}

/**
 * Asks a manager to confirm ending a match. It asks which, unless there is just one in this channel or just
 * one of the named captain's.
 */
export function findMatchToEnd(context: Context, captainId: string | null): Promise<void> {
  const { service, t } = context;
  return asManager(context, async (venue) => {
    const live = await (captainId ? listMatchesOf(service, captainId) : listMatchesIn(service, venue));
    const seen = live.filter(
      (match) =>
        !isHunt(match) &&
        match.venue.kind === 'server' &&
        isSamePlace(venue, match.venue) &&
        sightOf(context, match.venue.channelId) !== 'hidden',
    );
    const here = seen.filter((match) => isHeldIn(match, venue.channelId));
    const meant = here.length > 0 ? here : seen;
    const objections = await Promise.all(
      meant.map(({ id }) => objectionToEnding(service, officialOf(context), id)),
    );
    const matches = meant.filter((_, nth) => !objections[nth]);
    const [[first], [objection]] = [matches, objections];
    if (!first) return objection ? refuse(context, objection.refusal) : invite(context, t('list.none'));
    if (meant.length > 1 || (captainId === null && here.length === 0)) {
      return askWhich(context, t('admin.whichToEnd'), matches, ({ id }) => customId('end', id));
    }
    await confirm(context, t('admin.askEnd', { match: titleOf(t, first) }), [button(t, 'end', [first.id])]);
  });
}

function endMatch(context: Context, match: MatchHandle): Promise<void> {
  const { service, t } = context;
  return asManager(context, async (venue) => {
    if (!isSamePlace(venue, match.venue)) return tell(context, t('admin.notAllowed'));
    const ended = await stopMatch(service, officialOf(context), match);
    await answerChange(context, ended, 'board', () => conclude(context, t('admin.ended')));
  });
}

export function confirmReset(context: Context, captain: Person | null): Promise<void> {
  const { t } = context;
  const whose = captain ? [captain.id] : [];
  const parts = RANKINGS.map((ranking) => ({
    id: customId('reset', ranking, ...whose),
    label: t(`admin.clear.${ranking}`),
  }));
  const question = captain
    ? t('admin.resetCaptain', { name: escapedName(t, captain) })
    : t('admin.resetServer');
  return asManager(context, () =>
    confirm(context, lines(question, ...cleared(t, RANKINGS)), [
      ...parts,
      button(t, 'reset', [EVERYTHING, ...whose]),
    ]),
  );
}

function reset(context: Context, [what = EVERYTHING, captainId]: Args): Promise<void> {
  const { service, t } = context;
  return asManager(context, async ({ guildId }) => {
    const rankings = RANKINGS.filter((ranking) => what === EVERYTHING || what === ranking);
    await resetRankings(service, { guildId, ...(captainId && { captainId }) }, rankings);
    const captain = captainId && (await captainsNamed(service, [captainId], guildId))(captainId);
    const whose = captain
      ? t('admin.clearedCaptain', { name: escapedName(t, captain) })
      : t('admin.clearedServer');
    await conclude(context, lines(whose, ...cleared(t, rankings), small(t('admin.resetKeeps'))));
  });
}

function cleared(t: Words, rankings: readonly (typeof RANKINGS)[number][]): string[] {
  return rankings.map((ranking) => `- ${t(`admin.cleared.${ranking}`)}`);
}

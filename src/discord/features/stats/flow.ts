import { MODES } from '../../../game/rules.js';
import type { Words } from '../../../locales/words.js';
import { drawProfile } from '../../../render/index.js';
import { type Profile, profileOf } from '../../../service/people/profile.js';
import type { Person } from '../../../service/service.js';
import type { Context } from '../../answering/context.js';
import { sightOf } from '../../answering/visibility.js';
import { againstPar, medalFor, monthName, ratingOf, unsettledKey } from '../../messages/ranks.js';
import { playRows } from '../../parts/components.js';
import { escaped, holderName, personName } from '../../parts/names.js';
import { canAttach } from '../../parts/permissions.js';
import { attached } from '../../parts/pictured.js';
import { dotted, lines, relative, small } from '../../parts/text.js';
import { privately } from '../../transport/post.js';

const RECENT_SHOWN = 5;
const MEDALS_SHOWN = 6;

/**
 * Shows a captain's profile. It is always private, because its matches and its heat map depend on who reads
 * it.
 */
export async function showProfile(context: Context, person: Person): Promise<void> {
  const { service, place, caller, interaction, reply, uptime, t } = context;
  const profile = await profileOf(service, place.venue, person.id, caller.id, uptime);
  // A captain's own matches are theirs to see, whatever has become of the channel.
  const recent = profile.recent.filter(
    ({ opponent, channelId }) =>
      person.id === caller.id ||
      (opponent.kind === 'user' && opponent.id === caller.id) ||
      sightOf(context, channelId) === 'open',
  );
  const name = personName(t, person.name);
  const shown = { ...profile, recent: recent.slice(0, RECENT_SHOWN) };
  const content = profileText(t, escaped(name), shown, place.venue.kind === 'server');
  const nameplate = { name, username: person.username };
  const chart = canAttach(interaction) && (await drawProfile(profile.ratings, profile.fleets, nameplate, t));
  const key = chart && profile.fleets.length > 0 && small(t('stats.heatKey'));
  await reply.whisper(
    privately({
      content: lines(content, key),
      files: chart ? attached(chart, 'profile.png') : undefined,
      rows: profile.recent.length === 0 ? playRows(t) : [],
      plain: () => content,
    }),
  );
}

function profileText(t: Words, name: string, profile: Profile, isRanked: boolean): string {
  const { standing, duels, computer, shots, hits, daily, bestSolo, headToHead, recent } = profile;
  const levels = computer
    .filter(({ wins, losses }) => wins + losses > 0)
    .map(({ level, wins, losses }) => `${t(`level.${level}`)} ${wins}–${losses}`);
  const mean = daily && daily.meanOverPar !== null && againstPar(t, Math.round(daily.meanOverPar * 10) / 10);
  const unlisted = profile.medals.length - MEDALS_SHOWN;
  return lines(
    t('stats.title', { name }),
    profile.titles > 0 && t('stats.titles', { count: profile.titles }),
    ...profile.medals
      .slice(0, MEDALS_SHOWN)
      .map(({ rank, month }) => t('stats.medal', { medal: medalFor(rank), month: monthName(t, month) })),
    unlisted > 0 && small(t('list.more', { count: unlisted })),
    standing
      ? t('stats.rating', { rating: ratingOf(standing), rank: standing.rank })
      : isRanked && t('stats.unrated'),
    unsettledKey(t, [standing]),
    dotted(
      t('stats.record', { record: t('ranks.record', duels) }),
      standing && t('stats.ratedRecord', standing),
    ),
    standing &&
      t(standing.streak > 0 ? 'stats.winStreak' : 'stats.lossStreak', { count: Math.abs(standing.streak) }),
    shots > 0 && t('stats.accuracy', { share: hits / shots, hits, shots }),
    daily && dotted(t('stats.daily', daily), mean && t('stats.dailyMean', { score: mean })),
    bestSolo && t('stats.bestSolo', bestSolo),
    levels.length > 0 && t('stats.computer', { scores: dotted(...levels) }),
    profile.raids && t('stats.raids', profile.raids),
    headToHead && t('stats.headToHead', { name, theirs: headToHead.wins, yours: headToHead.losses }),
    recent.length > 0 && t('stats.recent'),
    ...recent.map(({ won, opponent, opponentName, level, mode, finishedAt }) => {
      const against = { name: escaped(holderName(t, opponent, opponentName, level)) };
      const known = MODES.find((each) => each === mode);
      return `- ${dotted(t(won ? 'stats.beat' : 'stats.lostTo', against), known && t(`mode.${known}`), relative(finishedAt))}`;
    }),
  );
}

import { channelMention } from '@discordjs/builders';
import { wordsIn } from '../../../locales/words.js';
import { outcomeOf } from '../../../render/latest.js';
import { todayIn } from '../../../service/days.js';
import { settingsAt } from '../../../service/guilds.js';
import { botCanPost, dayOfHunt, type MatchHandle } from '../../../service/handle.js';
import { startDaily, winOn } from '../../../service/matches/daily.js';
import { type HiddenFleet, markShared, startSolo } from '../../../service/matches/hunts.js';
import { findMatch } from '../../../service/matches/lookup.js';
import type { Changed } from '../../../service/refusal.js';
import { inServer, refuse, tell } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import type { Context } from '../../answering/context.js';
import { awayFromHome, publicLanguage } from '../../answering/home.js';
import { huntRankOf } from '../../answering/private-boards.js';
import { showBoard } from '../../answering/show.js';
import { sharedHunt } from '../../messages/hunt.js';
import { missingToPost } from '../../parts/permissions.js';
import { isForcedPrivate } from '../../parts/place.js';
import { refusalWords } from '../../parts/refusals.js';
import { Unreachable } from '../../transport/failures.js';

export const presses: Presses = { inMatch: { share }, other: { daily: huntDaily } };

/** `isCustom` says that the caller asked for a particular hunt, and so must be told if they get their old one. */
export async function huntSolo(context: Context, fleet: HiddenFleet, isCustom: boolean): Promise<void> {
  const { service, caller, place } = context;
  await showHunt(context, await startSolo(service, caller, place.venue, fleet), () => isCustom);
}

export function huntDaily(context: Context): Promise<void> {
  const { service, caller, uptime, t } = context;
  return inServer(context, async (venue) => {
    const { guildId } = venue;
    const today = await todayIn(service, guildId, uptime);
    const started = await startDaily(service, caller, venue, today);
    const isSpent = !started.ok && started.refusal.code === 'daily-spent';
    const won = isSpent && (await winOn(service, { guildId, day: today.day }, caller.id));
    if (won) return showBoard(context, won, { notice: t('hunt.hadTry') });
    await showHunt(context, started, (hunt) => dayOfHunt(hunt) !== today.day);
  });
}

/**
 * Shows a new hunt, or the one already under way. In that case it says why, if `surprises` finds that the
 * caller expected another.
 */
async function showHunt(
  context: Context,
  started: Changed,
  surprises: (hunt: MatchHandle) => boolean,
): Promise<void> {
  if (started.ok) return showBoard(context, started.value);
  const { refusal } = started;
  const running = refusal.code === 'hunt-running' && (await findMatch(context.service, refusal.matchId));
  if (!running) return refuse(context, refusal);
  await showBoard(context, running, {
    notice: surprises(running) ? refusalWords(context.t, refusal) : undefined,
  });
}

/**
 * The caller's channel, if the result is to go there as a message of its own. Discord heads a reply to a
 * private message with "could not be loaded". Only a solo hunt without weapons is shared as a reply.
 */
function plainChannel(
  { place: { venue }, interaction }: Context,
  { kind, rules }: MatchHandle,
): string | null {
  const mayPost = botCanPost(venue) && missingToPost(interaction).length === 0;
  return mayPost && (kind === 'daily' || rules.weapons) ? venue.channelId : null;
}

async function share(context: Context, hunt: MatchHandle): Promise<void> {
  const { service, caller, place, reply, channels, interaction, t } = context;
  if (isForcedPrivate(interaction)) return tell(context, t('notice.forcedPrivate'));
  const marked = await markShared(service, caller, hunt, true);
  if (!marked.ok) return refuse(context, marked.refusal);
  const settings = await settingsAt(service, place.venue);
  const home = awayFromHome(context, settings);
  const volleys = marked.value.seenBy(caller)?.volleys ?? [];
  const words = wordsIn(publicLanguage(context, settings));
  const post = sharedHunt(words, hunt, volleys.map(outcomeOf), await huntRankOf(service, hunt, caller.id));
  const channelId = home ?? plainChannel(context, hunt);
  let mayBePosted = false;
  try {
    const notice = home ? t('hunt.sharedIn', { channel: channelMention(home) }) : undefined;
    await showBoard(context, marked.value, { notice });
    mayBePosted = true;
    await (channelId ? channels.post(channelId, post, `share ${hunt.id}`) : reply.say(post));
  } catch (error) {
    const unshared = await markShared(service, caller, marked.value, false);
    // A request with no answer may have succeeded, so the hunter is asked to look before they share again.
    const isInDoubt = mayBePosted && error instanceof Unreachable;
    const notice = isInDoubt ? t('hunt.notShared') : undefined;
    if (unshared.ok && mayBePosted) await showBoard(context, unshared.value, { notice });
    if (!isInDoubt) throw error;
  }
}

import { channelMention } from '@discordjs/builders';
import type { DuelMode } from '../../game/rules.js';
import { type GuildSettings, settingsAt } from '../../service/guilds.js';
import { botCanPost } from '../../service/handle.js';
import type { Setting } from '../../service/matches/challenges.js';
import { missingForThreads, missingToPost, permissionNames, takesThreads } from '../parts/permissions.js';
import { isForcedPrivate } from '../parts/place.js';
import { tell } from './answers.js';
import type { Context } from './context.js';
import { awayFromHome, publicLanguage } from './home.js';

/**
 * A match's setting, with any mode that the server chose. `lacksThreads` means that the server wants matches in
 * threads, but the bot may not start them.
 */
export type LocalSetting = Setting & { readonly mode: DuelMode | null; readonly lacksThreads: boolean };

/**
 * The setting for a match begun in the caller's channel. If none can begin there, this tells the caller why
 * and returns null.
 */
export async function settingHere(context: Context): Promise<LocalSetting | null> {
  const { interaction, service, place } = context;
  const { venue } = place;
  const settings = await settingsAt(service, venue);
  const obstacle = obstacleHere(context, settings);
  if (obstacle) return tell(context, obstacle).then(() => null);

  const wantsThread = settings.reports === 'thread';
  const lacksThreads = wantsThread && takesThreads(interaction) && missingForThreads(interaction).length > 0;
  const staysInChannel = wantsThread && (lacksThreads || !takesThreads(interaction));
  const reports = !botCanPost(venue) ? 'single' : staysInChannel ? 'channel' : settings.reports;
  const language = publicLanguage(context, settings);
  const { mode, pace } = settings;
  return { venue, reports, mode, pace, language, lacksThreads, alone: place.isBotDm };
}

/** Why no match can begin in the caller's channel, in words for them, or false if one can. */
export function obstacleHere(context: Context, settings: GuildSettings): string | false {
  const { interaction, place, t } = context;
  const home = awayFromHome(context, settings);
  const lacking = botCanPost(place.venue) ? missingToPost(interaction) : [];
  return (
    (home && t('home.elsewhere', { channel: channelMention(home) })) ||
    (lacking.length > 0 && t('challenge.needPermissions', { permissions: permissionNames(t, lacking) })) ||
    (isForcedPrivate(interaction) && t('notice.forcedPrivate'))
  );
}

import { channelMention } from '@discordjs/builders';
import type { DuelMode } from '../../game/rules.js';
import { settingsAt } from '../../service/guilds.js';
import { botCanPost } from '../../service/handle.js';
import type { Setting } from '../../service/matches/challenges.js';
import { missingForThreads, missingToPost, permissionNames, takesThreads } from '../parts/permissions.js';
import { isForcedPrivate } from '../parts/place.js';
import { tell } from './answers.js';
import type { Context } from './context.js';
import { awayFromHome, publicLanguage } from './home.js';

/** With the server's usual mode, and whether it wants threads that the bot may not start. */
export type LocalSetting = Setting & { readonly mode: DuelMode; readonly lacksThreads: boolean };

/** What a match begun in the caller's channel takes from it. Null, once they are told why, if none can be. */
export async function settingHere(context: Context): Promise<LocalSetting | null> {
  const { interaction, service, place, t } = context;
  const { venue } = place;
  const settings = await settingsAt(service, venue);
  const home = awayFromHome(context, settings);
  const lacking = botCanPost(venue) ? missingToPost(interaction) : [];
  const obstacle =
    (home && t('home.elsewhere', { channel: channelMention(home) })) ||
    (lacking.length > 0 && t('challenge.needPermissions', { permissions: permissionNames(t, lacking) })) ||
    (isForcedPrivate(interaction) && t('notice.forcedPrivate'));
  if (obstacle) return tell(context, obstacle).then(() => null);

  const wantsThread = settings.reports === 'thread';
  const lacksThreads = wantsThread && takesThreads(interaction) && missingForThreads(interaction).length > 0;
  const inPlace = wantsThread && (lacksThreads || !takesThreads(interaction));
  const reports = !botCanPost(venue) ? 'single' : inPlace ? 'channel' : settings.reports;
  return { venue, reports, mode: settings.mode, language: publicLanguage(context, settings), lacksThreads };
}

import type { GuildBasedChannel } from 'discord.js';
import { wordsIn } from '../../locales/words.js';
import { settingsOf } from '../../service/guilds.js';
import { playRows } from '../parts/components.js';
import { missingToPostIn } from '../parts/permissions.js';
import { ifRefused } from '../transport/failures.js';
import { publicly } from '../transport/post.js';
import type { BotContext } from './context.js';
import { serverLanguage } from './home.js';

/**
 * Posts a silent invitation to play, if the bot may post in the channel. `occasion` names the join or the
 * command that caused it, so that a retried request posts only once.
 */
export async function postWelcome(
  { service, channels }: BotContext,
  channel: GuildBasedChannel | null | undefined,
  occasion: string,
): Promise<void> {
  if (!channel?.guild.members.me || missingToPostIn(channel).length > 0) return;
  const { guild, id } = channel;
  const t = wordsIn(serverLanguage(guild, await settingsOf(service, guild.id)));
  const welcome = publicly({ content: t('home.welcome'), rows: playRows(t) });
  await channels
    .post(id, welcome, `welcome ${occasion}`)
    .catch(ifRefused((err) => service.log.warn({ err, guildId: guild.id }, 'could not post a welcome')));
}

import { userMention } from '@discordjs/builders';
import { ChannelType } from 'discord.js';
import { wordsIn } from '../../../locales/words.js';
import { botCanPost } from '../../../service/handle.js';
import { findMatch } from '../../../service/matches/lookup.js';
import { claimMentionsFor } from '../../../service/matches/matchmaking.js';
import type { Context } from '../../answering/context.js';
import { linkTo, nameOf } from '../../parts/names.js';
import { lines, small } from '../../parts/text.js';
import { logFailure } from '../../transport/failures.js';
import { publicly } from '../../transport/post.js';

/**
 * Tells those who pressed Notify me about a challenge whose card is up. The mentions are recorded before they are
 * sent, and nothing resumes this after a restart, so a failure can lose a mention but never repeat one.
 */
export async function mentionSubscribers(context: Context, matchId: string): Promise<void> {
  if (!mayMention(context)) return;
  const { service, caller, channels, place } = context;
  const match = await findMatch(service, matchId);
  const ping = match?.posted ? await claimMentionsFor(service, caller, match) : [];
  if (!match || ping.length === 0) return;
  const t = wordsIn(match.settings.language);
  const content = lines(
    t('play.wanted', { name: nameOf(t, match, match.host), link: linkTo(match) }),
    small(ping.map((id) => userMention(id)).join(' ')),
  );
  await channels
    .post(place.venue.channelId, publicly({ content, ping }), `notify ${match.id}`)
    .catch((err: unknown) => logFailure(service.log, err, 'mention subscribers', match.id));
}

/** A mention adds its member to a private thread, and a channel that is not cached could be one. */
function mayMention({ interaction: { channel }, place }: Context): boolean {
  return botCanPost(place.venue) && channel !== null && channel.type !== ChannelType.PrivateThread;
}

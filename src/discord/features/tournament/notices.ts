import { userMention } from '@discordjs/builders';
import { other } from '../../../game/seat.js';
import { type Words, wordsIn } from '../../../locales/words.js';
import { captainsNamed } from '../../../service/captains.js';
import { outlookOf } from '../../../service/competition/outlook.js';
import { after, HOUR, MINUTE } from '../../../service/time.js';
import { findTournament, type PairingRecord, type Tournament } from '../../../service/tournaments/lookup.js';
import type { BotContext } from '../../answering/context.js';
import { adviceFor } from '../../messages/outlook.js';
import { escapedName, linkIn, tournamentTitle } from '../../parts/names.js';
import { dotted, lines, sentences } from '../../parts/text.js';
import { ifRefused } from '../../transport/failures.js';
import { publicly, unmarked } from '../../transport/post.js';
import { entrantName } from './naming.js';

/** How long a notice that cannot be posted is still worth trying. */
const LAST_TRY = 6 * HOUR;

/**
 * The chore that tells one captain where they stand, after a change that no match's ending reports. Its subject
 * is written by `scheduleNotice`. Returns when to try again, if Discord refused.
 */
export async function postNotice({ service, channels }: BotContext, subject: string): Promise<Date | null> {
  const [id = '', captainId = '', time, position] = subject.split(' ');
  const tournament = await findTournament(service, id);
  const now = service.now();
  // A cancellation's own post tells every entrant.
  if (!tournament || tournament.state === 'cancelled' || Number(now) > Number(time) + LAST_TRY) return null;

  const { guildId, channelId, messageId, settings, pairings } = tournament;
  const t = wordsIn(settings.language);
  const captain = (await captainsNamed(service, [captainId], guildId))(captainId);
  const title = dotted(
    `🏆 **${tournamentTitle(t, settings)}**`,
    captain.pings ? userMention(captainId) : escapedName(t, captain),
  );
  const content = lines(
    title,
    sentences(
      walkoverLine(t, tournament, pairings[Number(position)]),
      adviceFor(t, id, outlookOf(tournament, captainId, now), captain.pings).text,
      linkIn({ kind: 'server', guildId, channelId, reach: 'bot' }, channelId, messageId),
    ),
  );
  // An earlier try may have posted it so long ago that Discord has forgotten its nonce.
  const last = (await channels.latestOwn(channelId)).find((each) => each.content.startsWith(unmarked(title)));
  if (last?.content === unmarked(content)) return null;
  return channels
    .post(channelId, publicly({ content, ping: captain.pings ? [captainId] : [] }), `${subject} ${content}`)
    .then(
      () => null,
      ifRefused(() => after(now, MINUTE)),
    );
}

function walkoverLine(t: Words, tournament: Tournament, pairing: PairingRecord | undefined): string | null {
  if (!pairing || pairing.winner === null) return null;
  const absent = pairing.sides[other(pairing.winner)];
  return absent === null
    ? t('tournament.unopposed')
    : t('tournament.walkover', { name: entrantName(t, tournament, absent) });
}

import { channelMention } from '@discordjs/builders';
import type { Seat } from '../../game/seat.js';
import { wordsIn } from '../../locales/words.js';
import { botCanPost, channelOf, type PublicMatch } from '../../service/handle.js';
import { canGiveTime } from '../../service/matches/rulings.js';
import type { Report } from '../../service/service.js';
import { button, buttonRows } from '../parts/components.js';
import { idsOf, linkTo, nameOf, numberOf, plainTitle, titleOf } from '../parts/names.js';
import { clip, dotted, lines, relative } from '../parts/text.js';
import { MAX_THREAD_NAME } from '../transport/channels.js';
import { MAX_CONTENT, type PublicPost, publicly } from '../transport/post.js';
import { reportLines } from './reports.js';
import { afterwards, resultLines } from './result.js';

// The public messages of a match other than its live one.

/** Why a captain is pinged. */
export type Reason = 'turn' | 'placing' | 'reminder' | 'news';

/** Leads straight to the board. `seats` are named, and those of them that are `pinged` are mentioned. */
export function pingMessage(
  match: PublicMatch,
  reason: Reason,
  seats: readonly Seat[],
  pinged: readonly Seat[],
): PublicPost {
  const t = wordsIn(match.settings.language);
  const name = t.and(seats.map((seat) => nameOf(t, match, seat, pinged)));
  const about = { name, number: numberOf(match), link: linkTo(match) };
  const ping = idsOf(match, pinged);
  if (reason === 'reminder' && match.deadline) {
    const content = t('ping.reminder', { ...about, when: relative(match.deadline) });
    return publicly({ content, ping, rows: buttonRows(canGiveTime(match) && button(t, 'time', [match.id])) });
  }
  // Where it may be impossible to take back, it says nothing that could become false.
  const key =
    reason === 'turn' && botCanPost(match.venue)
      ? 'ping.turn'
      : reason === 'placing'
        ? 'ping.placing'
        : 'ping.news';
  return publicly({ content: t(key, about), ping });
}

/** What a live message shrinks to once there is a newer one. */
export function shrunk(match: PublicMatch, old: Report): PublicPost {
  const t = wordsIn(match.settings.language);
  if (old.from < old.to)
    return publicly({ content: lines(...reportLines(t, match, old.from, MAX_CONTENT, old.to)) });
  const isInThread = channelOf(match) === old.messageId;
  const pointer = isInThread
    ? t('board.inThread', { thread: channelMention(old.messageId) })
    : old.phase === 'battle' && t('board.begins');
  return publicly({ content: lines(titleOf(t, match), pointer) });
}

/** What an earlier board becomes when only a press on it lets the bot change it. */
export function superseded(match: PublicMatch): PublicPost {
  return publicly({ content: dotted(titleOf(wordsIn(match.settings.language), match), linkTo(match)) });
}

/** The channel's card, once the battle in its thread is over. Buttons may not work in an archived thread. */
export function summedUp(match: PublicMatch): PublicPost {
  const t = wordsIn(match.settings.language);
  const { ending } = match.spectate();
  return publicly({
    content: lines(titleOf(t, match), ending && resultLines(t, match, ending)),
    rows: afterwards(t, match),
  });
}

/** The second is for where AutoMod refuses a captain's name. */
export function threadNames(match: PublicMatch): string[] {
  return [
    clip(plainTitle(wordsIn(match.settings.language), match), MAX_THREAD_NAME),
    `Harbor Clash ${numberOf(match)}`,
  ];
}

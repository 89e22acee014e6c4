import { channelMention } from '@discordjs/builders';
import type { Seat } from '../../game/seat.js';
import { wordsIn } from '../../locales/words.js';
import { botCanPost, channelOf, type PublicMatch } from '../../service/handle.js';
import { canGiveTime } from '../../service/matches/rulings.js';
import type { Reason, Report } from '../../service/service.js';
import { button, buttonRows } from '../parts/components.js';
import { idsOf, linkTo, nameOf, numberOf, plainTitle, titleOf } from '../parts/names.js';
import { clip, dotted, lines, relative } from '../parts/text.js';
import { MAX_THREAD_NAME } from '../transport/channels.js';
import { MAX_CONTENT, type PublicPost, publicly } from '../transport/post.js';
import { reportLines } from './reports.js';
import { afterwards, resultLines } from './result.js';

// A match's public messages other than its current card or board: pings, and what old boards become.

/** A ping that links to the board. It names all of `seats`, and mentions those that are in `pinged`. */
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
  // Where the bot can only answer, it may be unable to delete the ping later. So there it avoids "your turn",
  // which would become false.
  const key =
    reason === 'turn' && botCanPost(match.venue)
      ? 'ping.turn'
      : reason === 'placing'
        ? 'ping.placing'
        : 'ping.news';
  return publicly({ content: t(key, about), ping });
}

/** The short text that replaces a card or board once a newer one is posted. */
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

/**
 * The link that replaces an old board when someone presses it. It is for boards that the bot could not edit
 * sooner.
 */
export function superseded(match: PublicMatch): PublicPost {
  return publicly({ content: dotted(titleOf(wordsIn(match.settings.language), match), linkTo(match)) });
}

/**
 * What the card in the channel becomes when the battle in its thread ends. It repeats the result's buttons,
 * which may not work in an archived thread.
 */
export function summedUp(match: PublicMatch): PublicPost {
  const t = wordsIn(match.settings.language);
  const { ending } = match.spectate();
  return publicly({
    content: lines(titleOf(t, match), ending && resultLines(t, match, ending)),
    rows: afterwards(t, match),
  });
}

/** Names to try for a match's thread. The second is used if AutoMod refuses a captain's name. */
export function threadNames(match: PublicMatch): string[] {
  return [
    clip(plainTitle(wordsIn(match.settings.language), match), MAX_THREAD_NAME),
    `Harbor Clash ${numberOf(match)}`,
  ];
}

import { channelMention } from '@discordjs/builders';
import { wordsIn } from '../../locales/words.js';
import { channelOf, type PublicMatch } from '../../service/handle.js';
import type { Report } from '../../service/service.js';
import { linkTo, numberOf, plainTitle, titleOf } from '../parts/names.js';
import { clip, dotted, lines } from '../parts/text.js';
import { MAX_THREAD_NAME } from '../transport/channels.js';
import { MAX_CONTENT, type PublicPost, publicly, unmarked } from '../transport/post.js';
import { moveLines, reportLines } from './reports.js';
import { afterwards, resultLines } from './result.js';

// What a match's card or board becomes once it is no longer the live one.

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
 * sooner. Where each move has a message of its own, the moves that its `content` reports are kept.
 */
export function superseded(match: PublicMatch, content: string): PublicPost {
  const t = wordsIn(match.settings.language);
  const moves = match.settings.reports === 'single' ? [] : moveLines(t, match);
  const reported = moves.filter((line) => content.split('\n').includes(unmarked(line)));
  return publicly({ content: lines(dotted(titleOf(t, match), linkTo(match)), ...reported) });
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

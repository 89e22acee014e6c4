import { userMention } from '@discordjs/builders';
import type { Ending } from '../../game/match.js';
import { other, type Seat } from '../../game/seat.js';
import { type Words, wordsIn } from '../../locales/words.js';
import { botCanPost, type PublicMatch, playsPrivately } from '../../service/handle.js';
import { canGiveTime } from '../../service/matches/rulings.js';
import type { Reason } from '../../service/service.js';
import { button, buttonRows, type Choice, Primary, Success } from '../parts/components.js';
import { customId } from '../parts/custom-id.js';
import { idsOf, linkTo, nameOf, numberOf } from '../parts/names.js';
import { lines, relative, small } from '../parts/text.js';
import { type PublicPost, publicly } from '../transport/post.js';
import { type Advice, adviceFor } from './outlook.js';
import { noShows } from './result.js';

interface About {
  readonly name: string;
  readonly number: string;
  readonly link: string;
}

/**
 * A ping names all of `seats`, and mentions those that are in `pinged`. It leads to the board that the
 * captain plays on: the public one by a link, or their own by a button.
 */
export function pingMessage(
  match: PublicMatch,
  reason: Reason,
  seats: readonly Seat[],
  pinged: readonly Seat[],
): PublicPost {
  const t = wordsIn(match.settings.language);
  const name = t.and(seats.map((seat) => nameOf(t, match, seat, pinged)));
  const about = { name, number: numberOf(match), link: linkTo(match) };
  const { ending } = match.spectate();
  const isPrivate = match.phase === 'battle' && playsPrivately(match, match.turn);
  const ping = idsOf(match, pinged);
  if (ending) {
    const { text, buttons } = adviceAfter(t, match, seats);
    const content = lines(endingText(t, match, ending, seats, about), text);
    return publicly({ content, rows: buttonRows(...buttons), ping });
  }
  return publicly({
    content: waitingText(t, match, reason, isPrivate, about),
    rows: buttonRows(...pingButtons(t, match, isPrivate || (match.moveCount === 0 && reason !== 'reminder'))),
    ping,
  });
}

/** Where a tournament's match has left these captains. Each is named only if they are told different things. */
function adviceAfter(t: Words, match: PublicMatch, seats: readonly Seat[]): Advice {
  const [id, outlooks] = [match.settings.tournament?.id, match.outcome.aftermath?.outlooks];
  if (!id || !outlooks) return { text: '', buttons: [] };
  const told = seats.map((seat) => ({
    seat,
    ...adviceFor(t, id, outlooks[seat], match.captains[seat].pings),
  }));
  const [text = '', second = text] = told.map((each) => each.text);
  const named = told.map((each) => t('outlook.for', { name: nameOf(t, match, each.seat), text: each.text }));
  return {
    text: text === second ? text : lines(...named),
    // A public Join marks a tournament's card or reminder, so Next match is the only button that a ping takes.
    buttons: told.find(({ seat }) => outlooks[seat].stage === 'resting')?.buttons ?? [],
  };
}

/** A challenger who is called back hours later can place a fleet and fire the first shot from the ping itself. */
function pingButtons(t: Words, { id, phase }: PublicMatch, offersFleet: boolean): (Choice | false)[] {
  const opensBoard = { id: customId('mine', id), style: Primary } as const;
  if (phase === 'battle') return [offersFleet && button(t, 'fleet', [], opensBoard)];
  const quick = button(t, 'quick', [], { id: customId('mineQuick', id), style: Success });
  return phase === 'placement' ? [button(t, 'panel', [], opensBoard), quick] : [];
}

/** Tells these members, who pressed Notify me, about an open challenge. */
export function callMessage(match: PublicMatch, members: readonly string[]): PublicPost {
  const t = wordsIn(match.settings.language);
  const content = lines(
    t('play.wanted', { name: nameOf(t, match, match.host), link: linkTo(match) }),
    small(members.map((id) => userMention(id)).join(' ')),
  );
  return publicly({ content, ping: members });
}

function waitingText(t: Words, match: PublicMatch, reason: Reason, isPrivate: boolean, about: About): string {
  if (reason === 'reminder' && match.deadline) {
    // Everyone sees a ping's buttons, so giving time is under More, where only the waiting captain finds it.
    const giver = canGiveTime(match) && nameOf(t, match, other(match.turn));
    return lines(
      t(isPrivate ? 'ping.reminderHere' : 'ping.reminder', { ...about, when: relative(match.deadline) }),
      giver && small(t('ping.mayGiveTime', { name: giver })),
    );
  }
  if (reason === 'placing') return t('ping.placing', about);
  // Where the bot can only answer, it may be unable to delete the ping later. So there it avoids "your turn",
  // which would become false.
  if (reason !== 'turn' || !botCanPost(match.venue))
    return t(isPrivate ? 'ping.newsHere' : 'ping.news', about);
  return t(isPrivate ? 'ping.turnHere' : 'ping.turn', about);
}

function endingText(
  t: Words,
  match: PublicMatch,
  ending: Ending,
  seats: readonly Seat[],
  about: About,
): string {
  const { winner, reason } = ending;
  const { awardedTo } = match.outcome;
  if (awardedTo !== undefined) return t('ping.awarded', { ...about, winner: nameOf(t, match, awardedTo) });
  const late = noShows(t, match);
  if (late) return t('ping.noShow', { ...about, late });
  if (winner === null) return t('ping.noResult', about);
  if (seats.includes(other(winner))) return t('ping.wonBy', { ...about, winner: nameOf(t, match, winner) });
  const loser = nameOf(t, match, other(winner));
  return reason === 'resigned' ? t('ping.resigned', { ...about, loser }) : t('ping.won', about);
}

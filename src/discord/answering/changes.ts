import { channelMention } from '@discordjs/builders';
import { isBeforeBattle } from '../../game/match.js';
import { botCanPost, channelOf, isHunt, type MatchHandle, wentUntaken } from '../../service/handle.js';
import { isStalled } from '../../service/matches/outbox.js';
import type { Changed } from '../../service/refusal.js';
import { hasCrew, isHeldIn, seatOf } from '../../service/seats.js';
import type { Announced } from '../announce/announcer.js';
import type { Manner, Origin } from '../announce/route.js';
import { cardReceipt } from '../messages/card.js';
import { linkTo } from '../parts/names.js';
import { canAttach, permissionNames } from '../parts/permissions.js';
import { isForcedPrivate } from '../parts/place.js';
import { logFailure } from '../transport/failures.js';
import { privately } from '../transport/post.js';
import { refuse, tell } from './answers.js';
import { leadOn } from './awaiting.js';
import type { BotContext, Context } from './context.js';
import { showOpening } from './show.js';

// Answers a saved change twice over: in the match's channel, and to whoever made it.

/** The private answer to a change, given the match as it now is. */
export type Receipt = (match: MatchHandle) => Promise<void>;

/** Whether the press was on one of the match's public messages. */
export function isOnBoard({ reply: { pressed }, place }: Context, match: MatchHandle): boolean {
  return pressed !== null && pressed.kind !== 'ephemeral' && isHeldIn(match, place.venue.channelId);
}

/**
 * A crew has one public board, so a move made anywhere else is not answered with another. The last move is,
 * where the bot can only answer, since there may be no other way to tell the chat. A match played alone has
 * no public board for any press or shot to update.
 */
function suited(context: Context, match: MatchHandle, manner: Manner): Manner {
  if (match.alone && manner !== 'private') return 'aside';
  const isLastChance = match.phase === 'over' && !botCanPost(match.venue);
  const keepsOneBoard = hasCrew(match) && match.posted !== null && manner !== 'aside' && !isLastChance;
  return keepsOneBoard && !isOnBoard(context, match) ? 'private' : manner;
}

export function originOf(context: Context, match: MatchHandle, manner: Manner): Origin {
  const { interaction, reply, place, caller } = context;
  return {
    venue: place.venue,
    actor: seatOf(match, caller.id),
    // A public answer to a form could show what was typed in it, whatever the form was for.
    manner: interaction.isModalSubmit() ? 'private' : suited(context, match, manner),
    reply,
    pressedId: isOnBoard(context, match) ? (reply.pressed?.id ?? null) : null,
    isAnsweredPrivately: match.alone || reply.pressed?.kind === 'ephemeral',
    canSay: !isForcedPrivate(interaction),
    canAttach: canAttach(interaction),
  };
}

/**
 * Announces a change, or explains its refusal. The caller gets the `receipt` unless the announcement
 * itself has answered them. With none, they get a link to the match.
 */
export async function answerChange(
  context: Context,
  changed: Changed,
  manner: Manner,
  receipt?: Receipt,
): Promise<Announced> {
  if (!changed.ok) return refuse(context, changed.refusal).then(() => 'done');
  const match = changed.value;
  const { reply, place, announcer, privateBoards, dms, service } = context;
  context.presence.note(context.caller.id, match.id, place);
  // The change stands, and must reach the channel, whether or not the caller can still be answered.
  const answer = (sending: Promise<void>): Promise<void> =>
    sending.catch((err: unknown) => logFailure(service.log, err, 'answer a captain', match.id));
  const giveReceipt = (): Promise<void> => answer(receipt ? receipt(match) : plainReceipt(context, match));

  if (isHunt(match) || match.announced === match.news) {
    await giveReceipt();
    privateBoards.follow(match.id);
    dms.follow(match, null);
    await answer(leadOn(context, match));
    return 'done';
  }
  const isReceiptFirst =
    match.alone ||
    suited(context, match, manner) === 'private' ||
    reply.pressed?.kind === 'ephemeral' ||
    place.venue.channelId !== channelOf(match);
  const receipting = isReceiptFirst ? giveReceipt() : null;
  // A shot from a private board reaches the channel by other tokens, so neither answer need wait for the other.
  const isApart = reply.pressed?.kind === 'ephemeral' && match.phase === 'battle' && botCanPost(match.venue);
  if (!isApart) await receipting;
  const announced = await announcer.announce(match, originOf(context, match, manner));
  await receipting;
  const isReceiptOwed = !reply.answered || (receipt && (manner === 'both' || manner === 'aside'));
  if (!isReceiptFirst && announced !== 'private' && isReceiptOwed) await giveReceipt();
  // A match played alone has ended by now, so a result that cannot be posted holds nothing up.
  const trouble = !match.alone && troubleOf(context, match, announced);
  if (trouble) await answer(tell(context, trouble));
  await answer(dms.explainIfClosed(context));
  await answer(leadOn(context, match));
  return announced;
}

async function plainReceipt(context: Context, match: MatchHandle): Promise<void> {
  if (match.alone) return showOpening(context, match);
  const { reply, t } = context;
  // The card's going is answer enough, and a link to it would lead nowhere.
  if (wentUntaken(match)) await reply.acknowledge();
  else if (isBeforeBattle(match)) await reply.whisper(privately(cardReceipt(t, match)));
  else await tell(context, t('notice.saved', { link: linkTo(match) }));
}

/** What to tell the caller about an announcement that failed and will not be tried again by itself. */
function troubleOf({ t, place }: Context, match: MatchHandle, announced: Announced): string | null {
  const channel = channelMention(channelOf(match));
  switch (announced) {
    case 'blocked': {
      const permissions = permissionNames(t, ['ViewChannel', 'SendMessages', 'SendMessagesInThreads']);
      return t('trouble.blocked', { channel, permissions });
    }
    case 'refused':
    case 'broken':
      return t('trouble.refused', { channel });
    case 'gone':
      return t('trouble.gone');
    case 'private':
      return t('notice.forcedPrivate');
    case 'unseen':
      return isHeldIn(match, place.venue.channelId) ? null : t('trouble.unseen', { link: linkTo(match) });
    default:
      return null;
  }
}

/** Posts news whose announcement was given up on, now that someone is looking at the match. True if it did. */
export async function announceStalled(
  context: Context,
  match: MatchHandle,
  manner: Manner = 'board',
): Promise<boolean> {
  const canReach = botCanPost(match.venue) || isHeldIn(match, context.place.venue.channelId);
  if (!isStalled(match) || !canReach) return false;
  return (await context.announcer.announce(match.id, originOf(context, match, manner))) === 'done';
}

/** Shows an ending that no press on the match caused. One that is no news has only private boards to show it on. */
export async function showEnding(
  { announcer, privateBoards }: BotContext,
  ended: MatchHandle,
): Promise<void> {
  if (ended.announced === ended.news) privateBoards.follow(ended.id);
  else await announcer.announce(ended);
}

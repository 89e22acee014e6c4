import { channelMention } from '@discordjs/builders';
import { botCanPost, channelOf, isHeldIn, isHunt, type MatchHandle, seatOf } from '../../service/handle.js';
import { isStalled } from '../../service/matches/outbox.js';
import type { Changed } from '../../service/refusal.js';
import type { Announced } from '../announce/announcer.js';
import type { Origin } from '../announce/poster.js';
import { linkTo } from '../parts/names.js';
import { canAttach, permissionNames } from '../parts/permissions.js';
import { isForcedPrivate } from '../parts/place.js';
import { logFailure } from '../transport/api.js';
import { refuse, tell } from './answers.js';
import type { Context } from './context.js';

// How a saved change is answered: in the match's channel, and wherever its caller is.

export interface Manner {
  /** The private answer, for when the public one cannot be the caller's answer too. */
  readonly receipt?: (match: MatchHandle) => Promise<void>;
  /** Gives the receipt even where the public answer would do. */
  readonly alwaysReceipt?: boolean;
  /** A public answer to anything that placed a fleet could expose what was typed. */
  readonly isSecret?: boolean;
  readonly typed?: boolean;
  /** The message pressed is no board of this match's, and must not become one. */
  readonly isAside?: boolean;
}

/** Whether the press was on one of the match's public messages. */
export function isOnBoard({ reply: { pressed }, place }: Context, match: MatchHandle): boolean {
  return pressed !== null && pressed.kind !== 'ephemeral' && isHeldIn(match, place.venue.channelId);
}

function originOf(
  context: Context,
  match: MatchHandle,
  { isSecret, typed = false, isAside }: Manner,
): Origin {
  const { interaction, reply, place, caller } = context;
  const pressedId = (!isAside && isOnBoard(context, match) && reply.pressed?.id) || null;
  return {
    venue: place.venue,
    actor: seatOf(match, caller.id),
    // A form's token is never public, whatever it was sent for.
    reply: isSecret || interaction.isModalSubmit() ? null : reply,
    canSay: !isForcedPrivate(interaction),
    pressedId,
    typed,
    canAttach: canAttach(interaction),
  };
}

export async function answerChange(
  context: Context,
  changed: Changed,
  manner: Manner = {},
): Promise<Announced> {
  if (!changed.ok) return refuse(context, changed.refusal).then(() => 'done');
  const match = changed.value;
  const { reply, place, announcer, privateBoards, dms, service, t } = context;
  const {
    receipt = () => tell(context, t('notice.saved', { link: linkTo(match) })),
    alwaysReceipt,
    isSecret,
  } = manner;
  // The change stands, and must reach the channel, whether or not the caller can still be answered.
  const answer = (sending: Promise<void>): Promise<void> =>
    sending.catch((err: unknown) => logFailure(service.log, err, 'answer a captain', match.id));

  if (isHunt(match) || match.announced === match.news) {
    await answer(receipt(match));
    privateBoards.follow(match);
    dms.follow(match, null);
    return 'done';
  }
  const privateFirst =
    isSecret || reply.pressed?.kind === 'ephemeral' || place.venue.channelId !== channelOf(match);
  if (privateFirst) await answer(receipt(match));
  const announced = await announcer.announce(match, originOf(context, match, manner));
  if (!privateFirst && announced !== 'private' && (alwaysReceipt || !reply.answered))
    await answer(receipt(match));
  const trouble = troubleOf(context, match, announced);
  if (trouble) await answer(tell(context, trouble));
  await answer(dms.explainIfClosed(context));
  return announced;
}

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

/** News that could not be posted waits for someone to look at the match. True if it has now been. */
export async function announceStalled(
  context: Context,
  match: MatchHandle,
  manner: Manner = {},
): Promise<boolean> {
  const canHelp = botCanPost(match.venue) || isHeldIn(match, context.place.venue.channelId);
  if (!isStalled(match) || !canHelp) return false;
  return (await context.announcer.announce(match.id, originOf(context, match, manner))) === 'done';
}

import type { Seat } from '../../game/seat.js';
import { channelOf, playsPrivately, wentUntaken } from '../../service/handle.js';
import { userAt } from '../../service/seats.js';
import type { MessageRef, Posted, Report, ReportStyle, Wait } from '../../service/service.js';
import { idsOf } from '../parts/names.js';
import { type Alert, alertFor, hasActed, wasResigned } from './alerts.js';
import type { Address, Cleanup, Contents, Errand, Way } from './errands.js';
import { hasMovedOn, type Situation, styleOf } from './route.js';
import { unrecordedBoard, unrecordedPing } from './unrecorded.js';

export interface Plan {
  /** In order. If one reveals something new, the rest are dropped and the match is planned again. */
  readonly errands: readonly Errand[];
  /** Who is alerted, which their DMs need to know too. */
  readonly alert: Alert;
  /** What to record afterwards. The sender adds the ids of the messages that it posts. */
  readonly next: Omit<Posted, keyof MessageRef>;
  readonly cleanup: readonly Cleanup[];
}

/** Works out how to bring a channel up to date with one board, however many moves it has missed. */
export function plan(situation: Situation): Plan {
  const { match, route } = situation;
  const { posted: old, phase, clock } = match;
  const isFresh = hasMovedOn(situation);
  const to = match.spectate().volleys.length;
  const from = !old || isFresh ? (old?.to ?? 0) : old.from;
  const edited = messageToEdit(situation);
  const { alert, held } = alertFor(situation, edited !== null);
  const isSameMessage = old !== null && edited?.messageId === old.messageId;

  const contents = { from, pinged: wantPings(situation, alert), pictures: route.canAttach };
  const { errands, foundPing } = edited
    ? editing(situation, edited, contents, alert)
    : { errands: posting(situation, contents), foundPing: undefined };

  // A board that went unrecorded is nearly always the answer to a typed shot.
  const answersShot = edited
    ? edited.messageId === boardFound(situation)?.messageId && from < to
    : route.isTyped;
  const typed: Posted['typed'] = answersShot ? [from, to] : isSameMessage ? old.typed : undefined;
  const keptPing = !isFresh && alert.waits.length === 0 ? unansweredPing(situation) : undefined;
  return {
    errands: firstErrand(situation, edited) ?? (wentUntaken(match) ? removing(edited) : errands),
    alert,
    next: { phase, from, to, reminder: clock.reminded, typed, ping: foundPing ?? keptPing, held },
    cleanup: cleanupAfter(situation, isSameMessage, keptPing !== undefined),
  };
}

/** What must come before anything is sent, if something must. */
function firstErrand(situation: Situation, edited: MessageRef | null): [Errand] | null {
  const { match, route, learned } = situation;
  // A public reply to /place could show the typed fleet. Where nothing else can post, the battle waits
  // for a button press, so that its clock starts only once the chat sees the board.
  const opensBattle =
    match.posted?.phase === 'placement' && match.spectate().grids.every(({ ready }) => ready);
  if (opensBattle && route.isPrivateOnly && !route.asBot) return [{ do: 'wait' }];

  if (learned.doubt === null || !route.asBot) return null;
  const places = [
    channelOf(match),
    edited?.channelId ?? cardToThread(situation)?.messageId ?? route.channelId,
  ];
  const channelId = places.find((place) => !(place in learned.searched));
  const hasReply = route.pressed !== null || route.replyChannelId !== null;
  return channelId
    ? [{ do: 'search', channelId, isOptional: learned.doubt === 'attempt' && hasReply }]
    : null;
}

function boardFound({ match, learned }: Situation): MessageRef | null {
  return unrecordedBoard(match, Object.values(learned.searched).flat());
}

/** The message that is to show the match, or null if it needs a new one. */
function messageToEdit(situation: Situation): MessageRef | null {
  const { match, route, learned } = situation;
  const { posted: old, phase } = match;
  const found = boardFound(situation);
  if (found && !learned.uneditable.includes(found.messageId)) return found;
  if (learned.uneditable.length > 0) return null;

  const endsUnaccepted =
    old?.phase === 'challenge' && phase === 'over' && match.spectate().volleys.length === 0;
  const isCard = phase === 'challenge' || phase === 'placement' || endsUnaccepted;
  const staysInPlace =
    !hasMovedOn(situation) || isCard || (styleOf(situation) === 'single' && !route.isTyped);
  const message = route.pressed && (!old || route.pressed.channelId === old.channelId) ? route.pressed : old;
  return staysInPlace && message ? { channelId: message.channelId, messageId: message.messageId } : null;
}

/** The card to start a thread from, when a battle begins that is to be fought in one. */
function cardToThread(situation: Situation): MessageRef | null {
  const { match, learned } = situation;
  const beginsBattle = match.posted?.phase === 'placement' && match.phase === 'battle';
  const mayOpen = styleOf(situation) === 'thread' && !learned.threadRefused && !learned.movedTo;
  return beginsBattle && mayOpen ? match.posted : null;
}

function wantPings({ match }: Situation, { waits }: Alert): Seat[] {
  return waits.map(({ seat }) => seat).filter((seat) => userAt(match, seat) && match.captains[seat].pings);
}

function removing(card: MessageRef | null): Errand[] {
  return [card ? { do: 'remove', message: card } : { do: 'wait' }];
}

/** A new board mentions its captains itself, so no ping follows it. */
function posting(situation: Situation, contents: Contents): Errand[] {
  const { match, route } = situation;
  const card = cardToThread(situation);
  // A thread has the id of the message that it was started from.
  const channelId = card?.messageId ?? route.channelId;
  // Only the bot's token has a nonce, which makes it the safer way to post a board again after a failure.
  const mayBorrow = !route.asBot || match.posted?.phase === 'placement';
  const post: Errand = { do: 'post', ...contents, ...addressOf(situation, channelId, 'board', mayBorrow) };
  return card ? [{ do: 'open-thread', card }, post] : [post];
}

function editing(
  situation: Situation,
  message: MessageRef,
  contents: Contents,
  alert: Alert,
): { errands: Errand[]; foundPing: Posted['ping'] } {
  const { match, route, learned } = situation;
  const { waits, reason } = alert;
  const { pinged } = contents;
  const ways = waysOf(route.pressed?.messageId === message.messageId, true, route.asBot);
  const edit: Errand = { do: 'edit', ...contents, message, ways, pinged: [] };

  const isCall = match.settings.calls && match.phase === 'challenge' && waits.length > 0 && route.asBot;

  // A search cannot tell a reminder from the ping before it, and a reminder is better repeated than missed.
  const found =
    (pinged.length > 0 || isCall) &&
    reason !== 'reminder' &&
    unrecordedPing(match, Object.values(learned.searched).flat(), message, idsOf(match, pinged));
  if (found) {
    return found.messageId === message.messageId
      ? { errands: [{ ...edit, pinged }], foundPing: undefined }
      : { errands: [edit], foundPing: { ...found, waits: [...waits] } };
  }
  // A reminder or a resignation is posted even for someone who wants no pings, by name.
  const named = reason === 'reminder' || wasResigned(situation) ? waits.map(({ seat }) => seat) : pinged;
  const { restarted, extended } = match.clock;
  const purpose = `${reason} ${JSON.stringify(waits)} ${match.deadline && restarted} ${extended}`;
  const address = addressOf(situation, message.channelId, purpose, true);
  if (isCall)
    return { errands: [edit, { do: 'call', ...address, ways: ['bot'], waits }], foundPing: undefined };
  // A reply would hang from some earlier press, and others cannot load one that was on a private board.
  const isPlain = route.asBot && named.some((seat) => playsPrivately(match, seat));
  // Someone who moved from outside the chat can be asked to press a button there, which sends the ping.
  const isOptional = !route.isFromAway;
  const sent = isPlain ? { ...address, ways: ['bot'] as const } : address;
  const ping: Errand = { do: 'ping', ...alert, ...sent, board: message, named, pinged, isOptional };
  return { errands: named.length > 0 ? [edit, ping] : [edit], foundPing: undefined };
}

function addressOf(situation: Situation, channelId: string, purpose: string, mayBorrow: boolean): Address {
  const { match, route, learned } = situation;
  const { id, phase, posted, announced } = match;
  const trustsTokens = learned.doubt !== 'token';
  const byReply = trustsTokens && route.replyChannelId === channelId;
  const byEarlier = trustsTokens && !byReply && mayBorrow && channelId === channelOf(match);
  return {
    channelId,
    ways: waysOf(byReply, byEarlier, route.asBot),
    nonce: [id, purpose, phase, match.spectate().volleys.length, posted?.messageId, announced].join(),
  };
}

function waysOf(reply: boolean, earlier: boolean, bot: boolean): Way[] {
  const isOpen = { reply, earlier, bot };
  return (['reply', 'earlier', 'bot'] as const).filter((way) => isOpen[way]);
}

/** The posted ping, unless everyone that it called has acted since. A reminder stays until the turn ends. */
function unansweredPing(situation: Situation): Posted['ping'] {
  const { ping, reminder } = situation.match.posted ?? {};
  const isAnswered = (wait: Wait): boolean => hasActed(situation, wait) && !reminder;
  return ping?.waits.every(isAnswered) ? undefined : ping;
}

function cleanupAfter(situation: Situation, isSameMessage: boolean, keepsPing: boolean): Cleanup[] {
  const { posted: old, phase, clock, venue } = situation.match;
  if (!old) return [];
  const style = styleOf(situation);
  const cleanup: Cleanup[] = [];
  if (old.ping && !keepsPing) cleanup.push({ do: 'delete', message: old.ping });
  if (old.ping && keepsPing && old.reminder && !clock.reminded)
    cleanup.push({ do: 'withdraw-reminder', message: old.ping });
  if (!isSameMessage) cleanup.push(retirement(old, style));
  if (old.spared) cleanup.push(retirement(old.spared, style));
  if (phase === 'over' && style === 'thread' && venue.kind !== 'web' && old.channelId !== venue.channelId) {
    // The battle was fought in a thread, whose id is that of the card in the channel.
    const card = { channelId: venue.channelId, messageId: old.channelId };
    cleanup.push({ do: 'sum-up', message: card }, { do: 'archive', threadId: old.channelId });
  }
  return cleanup;
}

/** What becomes of a board once there is a newer one. The answer to a typed shot stays, as one line. */
function retirement(old: Report & Pick<Posted, 'typed'>, style: ReportStyle): Cleanup {
  const { channelId, messageId, phase, reminder } = old;
  const [from, to] = old.typed ?? [old.from, old.to];
  return style === 'single' && !old.typed
    ? { do: 'delete', message: { channelId, messageId } }
    : { do: 'shrink', message: { channelId, messageId, phase, reminder, from, to } };
}

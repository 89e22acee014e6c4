import { other, SEATS, type Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { PublicMatch } from '../../service/handle.js';
import type { MessageRef, Posted, Report, Wait } from '../../service/service.js';
import type { Reason } from '../messages/leftovers.js';

/** A captain who moved this recently is still looking at the board. */
export const STILL_LOOKING = 20_000;
/** How long their ping is then held back. */
export const HOLD = 30_000;

/** All that decides how a match is announced. */
export interface Situation extends Pick<PublicMatch, 'kind' | 'posted' | 'clock'> {
  readonly settings: Pick<PublicMatch['settings'], 'host' | 'quiet' | 'reports'>;
  readonly view: Pick<View<'spectator'>, 'phase' | 'turn' | 'volleys' | 'grids'>;
  /** The channel that the match belongs to. */
  readonly channelId: string;
  readonly now: number;
  /** Whose interaction made the news, if a captain's did. */
  readonly actor: Seat | null;
  /** Whether that was a typed shot. */
  readonly typed: boolean;
  /** The public message of this match that was pressed. */
  readonly pressed: MessageRef | null;
  /** A board that an earlier attempt posted and did not record. */
  readonly unrecorded: MessageRef | null;
  /** False once an edit has proved impossible. */
  readonly canEdit: boolean;
}

/** What must succeed. A new board carries its own pings. An edit pings nobody, so a ping follows it. */
type Step =
  | { readonly do: 'post'; readonly opensThread: boolean }
  | { readonly do: 'edit'; readonly message: MessageRef; readonly keepsRows: boolean };

/** What is done afterwards, in order, and not tried again. */
export type Cleanup =
  | { readonly do: 'delete' | 'calm' | 'sum-up'; readonly message: MessageRef }
  | { readonly do: 'shrink'; readonly message: Report }
  | { readonly do: 'archive'; readonly threadId: string };

export interface Plan {
  readonly board: Step;
  /** Who is to be told now, and why. */
  readonly call: { readonly waits: readonly Wait[]; readonly reason: Reason };
  /** What is then posted, but for the new messages' ids. */
  readonly next: Omit<Posted, keyof MessageRef>;
  readonly cleanup: readonly Cleanup[];
}

/** Brings a channel up to date with one board, however many moves it has missed. */
export function plan(situation: Situation): Plan {
  const { posted: old, view, clock, settings } = situation;
  const { phase } = view;
  const to = view.volleys.length;
  const isFresh = !old || old.phase !== phase || old.to !== to;
  const from = isFresh ? (old?.to ?? 0) : old.from;
  const board = boardStep(situation, isFresh);
  // A card that the scheduler must post again may be where its captains are not looking.
  const isLost = !situation.canEdit && phase === 'placement' && situation.actor === null;
  const { call, held } = callFor(situation, isFresh || isLost);

  const isSameMessage = board.do === 'edit' && board.message.messageId === old?.messageId;
  // A board that went unrecorded is nearly always a typed shot's answer.
  const answersShot =
    board.do === 'post' ? situation.typed : board.message === situation.unrecorded && from < to;
  const typed: Posted['typed'] = answersShot ? [from, to] : isSameMessage ? old.typed : undefined;
  const isAnswered = (wait: Wait): boolean => hasMoved(situation, wait) && !old?.reminder;
  const keepsPing = !isFresh && call.waits.length === 0 && !old.ping?.waits.every(isAnswered);
  const ping = keepsPing ? old.ping : undefined;

  const cleanup: Cleanup[] = [];
  if (old?.ping && !ping) cleanup.push({ do: 'delete', message: old.ping });
  if (ping && old?.reminder && !clock.reminded) cleanup.push({ do: 'calm', message: ping });
  if (old && !isSameMessage) cleanup.push(retirement(old, settings.reports));
  if (old?.spared) cleanup.push(retirement(old.spared, settings.reports));
  if (phase === 'over' && settings.reports === 'thread' && old && old.channelId !== situation.channelId) {
    // A thread has the id of the card that it was started from.
    const card = { channelId: situation.channelId, messageId: old.channelId };
    cleanup.push({ do: 'sum-up', message: card }, { do: 'archive', threadId: old.channelId });
  }
  return { board, call, next: { phase, from, to, reminder: clock.reminded, typed, ping, held }, cleanup };
}

function boardStep(
  { posted: old, view, settings, typed, pressed, unrecorded, canEdit }: Situation,
  isFresh: boolean,
): Step {
  if (canEdit && unrecorded) return { do: 'edit', message: unrecorded, keepsRows: false };
  const { phase, volleys } = view;
  const isCard =
    phase === 'challenge' ||
    phase === 'placement' ||
    (old?.phase === 'challenge' && volleys.length === 0 && phase === 'over');
  const inPlace = !isFresh || isCard || (settings.reports === 'single' && !typed);
  const message = pressed && (!old || pressed.channelId === old.channelId) ? pressed : old;
  if (canEdit && inPlace && message) {
    // A captain may be halfway through aiming when a reminder or a backer changes the text.
    const keepsRows = !isFresh && phase === 'battle' && message.messageId === old?.messageId;
    return { do: 'edit', message: { channelId: message.channelId, messageId: message.messageId }, keepsRows };
  }
  return {
    do: 'post',
    opensThread: settings.reports === 'thread' && old?.phase === 'placement' && phase === 'battle',
  };
}

function callFor(situation: Situation, isFresh: boolean): Pick<Plan, 'call'> & Pick<Posted, 'held'> {
  const { posted: old, view, clock, settings, now, actor } = situation;
  const waitFor = (seat: Seat): Wait => ({ seat, after: clock.moves[seat]?.requestId ?? null });
  const reason = ({ challenge: 'news', placement: 'placing', battle: 'turn', over: 'news' } as const)[
    view.phase
  ];
  if (clock.reminded && (isFresh || !old?.reminder))
    return { call: { waits: [waitFor(view.turn)], reason: 'reminder' } };

  if (!isFresh) {
    const held =
      old?.held && old.held.seat !== actor && !hasMoved(situation, old.held) ? old.held : undefined;
    return held && held.at <= now
      ? { call: { waits: [waitFor(held.seat)], reason } }
      : { call: { waits: [], reason }, held };
  }
  const isLooking = (seat: Seat): boolean =>
    settings.reports === 'single' &&
    (seat === actor || now - (clock.moves[seat]?.at ?? -Infinity) < STILL_LOOKING);
  const seats = awaited(situation);
  const looking = view.phase === 'over' ? undefined : seats.find(isLooking);
  return {
    call: { waits: seats.filter((seat) => !isLooking(seat)).map(waitFor), reason },
    held: looking === undefined ? undefined : { ...waitFor(looking), at: now + HOLD },
  };
}

/** Whom new news is for. Against the computer, the only person is the one who has just moved. */
function awaited({ kind, posted, view, settings, clock, actor }: Situation): Seat[] {
  if (kind !== 'duel') return [];
  switch (view.phase) {
    case 'challenge':
      return settings.quiet ? [] : [other(settings.host)];
    case 'placement':
      return SEATS.filter(
        (seat) => !view.grids[seat].ready && (seat === settings.host || !clock.moves[seat]),
      );
    case 'battle':
      return settings.reports !== 'single' && view.volleys.at(-1)?.seat === view.turn ? [] : [view.turn];
    case 'over':
      return (posted?.phase ?? 'challenge') === 'challenge' && view.volleys.length === 0
        ? []
        : SEATS.filter((seat) => seat !== actor);
  }
}

function hasMoved({ clock }: Situation, { seat, after }: Wait): boolean {
  return (clock.moves[seat]?.requestId ?? null) !== after;
}

/** What becomes of a board once there is a newer one. */
function retirement(old: Report & Pick<Posted, 'typed'>, reports: Situation['settings']['reports']): Cleanup {
  const { channelId, messageId, phase, reminder } = old;
  const [from, to] = old.typed ?? [old.from, old.to];
  return reports === 'single' && !old.typed
    ? { do: 'delete', message: { channelId, messageId } }
    : { do: 'shrink', message: { channelId, messageId, phase, reminder, from, to } };
}

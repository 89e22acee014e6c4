import { rosterOf } from '../../service/captains.js';
import type { AnyRefusal, Outcome } from '../../service/service.js';
import { isHunt, type Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { homeOf } from '../delivery.js';
import { type Option, refusalMessage, whichMatch } from '../messages/choices.js';
import { type Look, ownBoard, spectatorsBoard } from '../messages/own-board.js';
import { canAttach } from '../permissions.js';
import type { Post } from '../transport/post.js';
import { NOTICES } from '../words/notices.js';

/** Two rows of buttons, with their matches' links, fill a message. */
const MAX_OPTIONS = 12;

export function tellCaller({ reply }: Call, content: string): Promise<void> {
  return reply.whisper({ content });
}

export function refuse({ reply, caller }: Call, refusal: AnyRefusal): Promise<void> {
  return reply.whisper(refusalMessage(refusal, caller.id));
}

/** What the caller may see of a match: a captain's own view, or else the spectators'. */
export async function boardFor(call: Call, table: Table, look: Omit<Look, 'pictures'> = {}): Promise<Post> {
  const { service, caller, interaction } = call;
  const preferences = (await rosterOf(service, [caller.id]))(caller.id);
  const pictures = canAttach(interaction) && !preferences.text;
  const view = table.seenBy(caller.id);
  return view && table.phase !== 'challenge'
    ? ownBoard(table, view, { ...look, pictures })
    : spectatorsBoard(table, pictures);
}

export async function showBoard(call: Call, table: Table, look: Omit<Look, 'pictures'> = {}): Promise<void> {
  await call.reply.show(await boardFor(call, table, look));
}

export async function askWhich({ service, caller, reply }: Call, options: readonly Option[]): Promise<void> {
  const shown = options.slice(0, MAX_OPTIONS);
  const roster = await rosterOf(
    service,
    shown.flatMap(({ table }) => table.captains),
  );
  await reply.whisper(whichMatch(shown, caller.id, roster));
}

export interface Publication {
  /** The private answer, for when the public one cannot be the caller's answer too. */
  readonly receipt: (table: Table) => Promise<Post> | Post;
  readonly secret?: boolean;
}

/** Answers a refusal privately, or a saved change in the match's channel and wherever the caller is. */
export async function publish(
  call: Call,
  outcome: Outcome,
  { receipt, secret = false }: Publication,
): Promise<void> {
  if (!outcome.ok) return refuse(call, outcome.refusal);
  const table = outcome.value;
  const { reply, place, announcer, service } = call;
  // The change stands, and must reach the channel, whether or not the caller can still be answered.
  const answer = (send: () => Promise<void>): Promise<void> =>
    send().catch((err: unknown) =>
      service.log.warn({ err, matchId: table.id }, 'could not answer a captain'),
    );
  const showReceipt = async (): Promise<void> => reply.show(await receipt(table));

  const isNews = !isHunt(table) && table.news === table.revision;
  const privateFirst =
    !isNews || secret || reply.pressed?.isPublic === false || place.channelId !== homeOf(table);
  if (privateFirst) await answer(showReceipt);
  if (!isNews) return;

  const told = await announcer.tell(table, { call, secret });
  if (!privateFirst && !reply.answered) await answer(showReceipt);
  if (told === 'blocked') await answer(() => tellCaller(call, NOTICES.blocked(homeOf(table))));
  if (told === 'gone') await answer(() => tellCaller(call, NOTICES.gone));
}

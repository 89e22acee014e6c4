import { rosterOf } from '../../service/captains.js';
import { huntRank } from '../../service/hunts.js';
import type { Hunter, Ranked } from '../../service/leaderboard.js';
import type { AnyRefusal, Venue } from '../../service/service.js';
import { isHunt, type Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { customId } from '../custom-id.js';
import { type Option, waysOut, whichMatch } from '../messages/choices.js';
import { buttonRows, type Choice, Danger } from '../messages/components.js';
import { huntBoard } from '../messages/hunt.js';
import { type Look, ownBoard, spectatorsBoard } from '../messages/own-board.js';
import { canAttach } from '../permissions.js';
import type { Post } from '../transport/post.js';
import { LABELS } from '../words/labels.js';
import { NOTICES, refusalWords } from '../words/notices.js';
import { ASK } from '../words/private.js';

// The private answers that every flow gives.

/** Ten matches and two hunts are all that a captain can be in; with their links they fill a message. */
const MAX_OPTIONS = 12;

export function tellCaller({ reply, links }: Call, notice: string): Promise<void> {
  return reply.whisper({ content: links.apply(notice) });
}

export function refuse(call: Call, refusal: AnyRefusal): Promise<void> {
  const words = refusalWords(refusal);
  return 'tables' in refusal
    ? call.reply.whisper(waysOut(words, refusal.tables, call.caller.id))
    : tellCaller(call, words);
}

export function confirm({ reply }: Call, question: string, yes: Choice): Promise<void> {
  const no = { id: customId('cancel'), label: LABELS.cancel };
  return reply.whisper({ content: question, rows: buttonRows({ ...yes, style: Danger }, no) });
}

export function inServer(call: Call, work: (venue: Venue) => Promise<void>): Promise<void> {
  const { guildId, channelId } = call.place;
  return guildId === null ? tellCaller(call, NOTICES.serverOnly) : work({ guildId, channelId });
}

export async function askWhich(call: Call, options: readonly Option[], question = ASK.which): Promise<void> {
  const shown = options.slice(0, MAX_OPTIONS);
  const roster = await rosterOf(
    call.service,
    shown.flatMap(({ table }) => table.captains),
  );
  await call.reply.whisper(whichMatch(question, shown, call.caller.id, roster));
}

type Extra = Pick<Look, 'aim' | 'notice' | 'controls'>;

/** What the caller may see of a match: a captain's own view, or else the spectators'. */
export async function boardFor(call: Call, table: Table, extra: Extra = {}): Promise<Post> {
  const { service, caller, interaction } = call;
  const { text, dm } = (await rosterOf(service, [caller.id]))(caller.id);
  const look = { ...extra, pictures: canAttach(interaction) && !text, offersDm: dm !== 'on' };
  const view = table.seenBy(caller.id);
  if (!view || table.phase === 'challenge') return spectatorsBoard(table, look);
  return isHunt(table)
    ? huntBoard(table, view, look, await bestFor(call, table))
    : ownBoard(table, view, look);
}

export async function showBoard(call: Call, table: Table, extra: Extra = {}): Promise<void> {
  await call.reply.show(await boardFor(call, table, extra));
}

/** The caller's entry on the leaderboard that a finished hunt counts toward. */
export async function bestFor({ service, caller }: Call, table: Table): Promise<Ranked<Hunter> | null> {
  if (table.phase !== 'over') return null;
  return huntRank(service, table.guildId, caller.id, table.kind === 'daily' ? table.createdAt : null);
}

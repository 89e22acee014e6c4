import { isHunt, isInvited, type MatchHandle } from '../../service/handle.js';
import { whyWait } from '../../service/matches/crew.js';
import { seatOf } from '../../service/seats.js';
import { type Look, privateBoard, spectatorsBoard } from '../messages/private-board.js';
import { canAttach, missing } from '../parts/permissions.js';
import { refusalWords } from '../parts/refusals.js';
import { lines, sentences } from '../parts/text.js';
import type { Context } from './context.js';
import { huntStandingOf } from './standing.js';

type Extra = Omit<Look, 't' | 'pictures' | 'offersDm' | 'standing'>;

/** Shows the caller what they may see of a match: a captain's own view, or else the spectators'. */
export async function showBoard(context: Context, match: MatchHandle, extra: Extra = {}): Promise<void> {
  const { t, caller, captain, interaction, reply, dms, privateBoards } = context;
  const { pressed } = reply;
  const wait = whyWait(context.service, match, caller.id);
  const look: Look = {
    ...extra,
    t,
    pictures: canAttach(interaction) && !captain.text,
    mustWait: wait !== null,
    // A notice sits just above the buttons, where a phone still shows it.
    notice: sentences(extra.notice, wait && refusalWords(t, wait)) || undefined,
    offersDm: captain.dm !== 'on' && !context.place.isBotDm && seatOf(match, caller.id) !== null,
    keepsPicture:
      extra.keepsPicture === true &&
      pressed !== null &&
      pressed.kind !== 'shared' &&
      pressed.files.length > 0,
  };
  const view = match.seenBy(caller);
  if (!view || isInvited(match, caller.id))
    return void (await reply.show(await spectatorsBoard(match, look)));

  const standing = isHunt(match) ? await huntStandingOf(context, match) : null;
  const board = await privateBoard(match, view, { ...look, standing });
  // A notice is an embed, which a channel may forbid.
  const lacksEmbeds = board.notice && missing(interaction, 'EmbedLinks').length > 0;
  const post = lacksEmbeds
    ? { ...board, content: lines(board.content, board.notice), notice: undefined }
    : board;
  if (await dms.answer(context, match, view, post, look.aim)) return;
  const isInPlace = pressed?.kind === 'ephemeral' || !post.keepsFiles;
  if (!isInPlace) return showBoard(context, match, { ...extra, keepsPicture: false });
  privateBoards.note(match, caller.id, await reply.show(post), { ...look, standing, notice: post.notice });
}

import { RESTJSONErrorCodes as Code } from 'discord.js';
import { SEATS, type Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import { wordsIn } from '../../locales/words.js';
import type { Tasks } from '../../runtime/tasks.js';
import { stopDms } from '../../service/captains.js';
import { isHunt, type MatchHandle } from '../../service/handle.js';
import { KeyedQueue } from '../../service/keyed-queue.js';
import { findMatch, listMatchesOf } from '../../service/matches/lookup.js';
import { dropDmBoards, findDmBoard, noteDmBoard } from '../../service/people/dm-boards.js';
import { isHeldIn, pingedAt } from '../../service/seats.js';
import { REASONS, type Reason, type Service } from '../../service/service.js';
import { after, MINUTE } from '../../service/time.js';
import { addChore, CHORE_RETRY } from '../../service/upkeep.js';
import type { Alert } from '../announce/alerts.js';
import { type Aim, aimSince, NO_AIM } from '../messages/aim.js';
import { invitation } from '../messages/card.js';
import { resultLines } from '../messages/result.js';
import { button, buttonRows } from '../parts/components.js';
import { lines } from '../parts/text.js';
import type { Channels, Dm } from '../transport/channels.js';
import { hasCode, isPassing } from '../transport/failures.js';
import { type PrivatePost, privately } from '../transport/post.js';
import { tell } from './answers.js';
import type { Context } from './context.js';
import { boardStateOf, type Redraw, redrawFor, redrawnBoard } from './redraw.js';

/** The refusals which mean that someone cannot be sent a DM. */
const REFUSED = [
  Code.CannotSendMessagesToThisUser,
  Code.CannotSendMessagesToThisUserDueToHavingNoMutualGuilds,
  Code.UnknownUser,
  Code.UnknownMember,
];

class OpeningTooFast extends Error {
  override name = 'OpeningTooFast';
}

/** Keeps a board current in the DMs of each captain who asked, one for each match. No match waits for a DM. */
export class DmBoards {
  readonly #queue = new KeyedQueue();
  #openAgainAt = 0;

  constructor(
    private readonly service: Service,
    private readonly channels: Channels,
    private readonly tasks: Tasks,
  ) {}

  /** Updates a match's DM boards. A captain whom `alert` names gets a new one, since an edit notifies nobody. */
  follow(match: MatchHandle, alert: Alert | null): void {
    for (const seat of isHunt(match) ? [] : SEATS) {
      const id = pingedAt(match, seat);
      if (id === null || match.captains[seat].dm !== 'on') continue;
      const reason = alert?.waits.some((wait) => wait.seat === seat) ? alert.reason : '';
      // The subject is stored with a chore if this try fails, so later releases must be able to read it.
      const subject = [match.id, id, reason].join(' ');
      this.tasks.start('update a DM', async () => {
        const dueAt = await this.retry(subject);
        const guildId = match.venue.kind === 'server' ? match.venue.guildId : null;
        if (dueAt) await addChore(this.service, { kind: 'dm', subject }, guildId, dueAt);
      });
    }
  }

  /** Updates the DM that a chore's subject names. After a temporary failure, it returns when to try again. */
  async retry(subject: string): Promise<Date | null> {
    const [matchId = '', captainId = '', reason] = subject.split(' ');
    try {
      await this.#update(matchId, captainId, REASONS.find((each) => each === reason) ?? null);
    } catch (err) {
      if (hasCode(err, ...REFUSED)) await stopDms(this.service, captainId, 'closed');
      else this.service.log.warn({ err, matchId }, 'could not send a DM');
      const mayPass =
        isPassing(err) || err instanceof OpeningTooFast || hasCode(err, Code.OpeningDirectMessagesTooFast);
      if (mayPass)
        return new Date(Math.max(this.#openAgainAt, Number(after(this.service.now(), CHORE_RETRY))));
    }
    return null;
  }

  /** In a captain's DM with the bot, makes the answer their DM board, so that there is only one. True if it did. */
  async answer(
    { captain, caller, place, reply }: Context,
    match: MatchHandle,
    view: View<Seat>,
    post: PrivatePost,
    aim: Aim | undefined,
  ): Promise<boolean> {
    const { channelId } = place.venue;
    if (captain.dm !== 'on' || !place.isBotDm || isHunt(match) || isHeldIn(match, channelId)) return false;
    return this.#queue.run(`${match.id} ${caller.id}`, async () => {
      const sent = await reply.keep(post);
      if (!sent) return false;
      const old = await findDmBoard(this.service, match.id, caller.id);
      const board = { matchId: match.id, captainId: caller.id, channelId, messageId: sent.id };
      await noteDmBoard(this.service, board, { board: boardStateOf(match, view), aim, alerted: null });
      if (old && old.messageId !== sent.id) this.tasks.start('delete a DM', () => this.channels.delete(old));
      return true;
    });
  }

  /** Sends the first DMs of a captain who has just opted in. If their DMs are closed, it says so and returns false. */
  async begin(context: Context): Promise<boolean> {
    const { caller, interaction, t } = context;
    const matches = (await listMatchesOf(this.service, caller.id)).filter(
      (match) => !isHunt(match) && match.phase !== 'challenge',
    );
    try {
      for (const { id } of matches) await this.#update(id, caller.id, null);
      if (matches.length === 0)
        await this.channels.postDm(
          await this.#open(caller.id),
          privately({ content: t('dm.hello') }),
          interaction.id,
        );
    } catch (err) {
      if (hasCode(err, ...REFUSED)) return this.#explain(context).then(() => false);
      this.service.log.warn({ err }, 'could not send a DM');
    }
    return true;
  }

  /** Tells the caller, once, if their DMs turned out to be closed. */
  async explainIfClosed(context: Context): Promise<void> {
    if (context.captain.dm === 'closed') await this.#explain(context);
  }

  /** Blanks the caller's DM boards, which will no longer be kept current. */
  async retire({ caller, t }: Context): Promise<void> {
    const post = privately({ content: t('dm.retired') });
    for (const { matchId, channelId, messageId } of await dropDmBoards(this.service, caller.id)) {
      const blank = (): Promise<boolean> => this.channels.editDm({ dmChannelId: channelId }, messageId, post);
      this.tasks.start('retire a DM', () => this.#queue.run(`${matchId} ${caller.id}`, blank));
    }
  }

  async #explain(context: Context): Promise<void> {
    await stopDms(this.service, context.caller.id, 'off');
    await tell(context, context.t('dm.closed'), buttonRows(button(context.t, 'dm')));
  }

  #update(matchId: string, captainId: string, reason: Reason | null): Promise<void> {
    return this.#queue.run(`${matchId} ${captainId}`, async () => {
      // The match is loaded afresh, so that whichever update runs last shows the latest state.
      const match = await findMatch(this.service, matchId);
      const view = match?.seenBy({ id: captainId });
      if (!match || !view || match.captains[view.viewer].dm !== 'on') return;
      const old = await findDmBoard(this.service, matchId, captainId);
      const board = boardStateOf(match, view);
      const redraw = redrawFor(old?.state?.board ?? null, board);
      const earlier = old?.state?.alerted ?? null;
      // A turn that was given more time gets a second reminder.
      const alerted = redraw === 'nothing' || (redraw === 'text' && earlier !== 'reminder') ? earlier : null;
      const isStillDue = view.phase !== 'battle' || view.turn === view.viewer;
      const alerts = reason !== null && reason !== alerted && isStillDue;
      const isWorthStarting = view.phase !== 'over' && view.phase !== 'challenge';
      if (!alerts && (redraw === 'nothing' || (!old && !isWorthStarting))) return;

      const dm = old ? { dmChannelId: old.channelId } : await this.#open(captainId);
      if (isHeldIn(match, dm.dmChannelId)) return;
      const aim = aimSince(view, old?.state?.aim ?? NO_AIM, old?.state?.board.moveCount ?? board.moveCount);
      const state = { board, aim, alerted: alerts ? reason : alerted };
      const edited =
        old &&
        !alerts &&
        (await this.channels.editDm(dm, old.messageId, await dmBoard(match, view, aim, redraw)));
      const messageId = edited
        ? old.messageId
        : await this.channels.postDm(
            dm,
            { ...(await dmBoard(match, view, aim, 'everything')), ping: alerts ? [captainId] : [] },
            JSON.stringify([matchId, state, old?.messageId]),
          );
      await noteDmBoard(this.service, { matchId, captainId, channelId: dm.dmChannelId, messageId }, state);
      if (old && !edited) await this.channels.delete(old);
    });
  }

  async #open(userId: string): Promise<Dm> {
    if (this.service.now().getTime() < this.#openAgainAt) throw new OpeningTooFast();
    try {
      return await this.channels.openDm(userId);
    } catch (error) {
      if (hasCode(error, Code.OpeningDirectMessagesTooFast))
        this.#openAgainAt = this.service.now().getTime() + MINUTE;
      throw error;
    }
  }
}

async function dmBoard(match: MatchHandle, view: View<Seat>, aim: Aim, redraw: Redraw): Promise<PrivatePost> {
  const { language, locale, text } = match.captains[view.viewer];
  const t = wordsIn(language ?? locale);
  if (view.phase === 'challenge' && view.viewer !== match.host) return privately(invitation(t, match));
  if (view.ending && view.grids[view.viewer].vessels.length === 0)
    return privately({ content: resultLines(t, match, view.ending) });
  const board = await redrawnBoard(match, view, { t, pictures: !text, offersDm: false, aim }, redraw);
  const reminds = view.phase === 'battle' && view.turn === view.viewer && match.clock.reminded;
  return reminds ? { ...board, content: lines(t('dm.reminder'), board.content) } : board;
}

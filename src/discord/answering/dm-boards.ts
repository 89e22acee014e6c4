import { RESTJSONErrorCodes as Code } from 'discord.js';
import { SEATS, type Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import { type Words, wordsIn } from '../../locales/words.js';
import type { Tasks } from '../../runtime/tasks.js';
import { stopDms } from '../../service/captains.js';
import { isAlone, type MatchHandle } from '../../service/handle.js';
import { findMatch, listMatchesOf } from '../../service/matches/lookup.js';
import {
  dropDmBoards,
  findDmBoard,
  noteDmBoard,
  type StoredDmBoard,
} from '../../service/people/dm-boards.js';
import { isHeldIn, userAt } from '../../service/seats.js';
import {
  type Activity,
  type BoardState,
  type DmState,
  REASONS,
  type Reason,
  type Service,
} from '../../service/service.js';
import { after, MINUTE } from '../../service/time.js';
import { addChore, CHORE_RETRY, type Chore, doChore } from '../../service/upkeep.js';
import type { Alert } from '../announce/alerts.js';
import { invitation } from '../messages/card.js';
import { privateBoard } from '../messages/private-board.js';
import { afterwards, resultLines } from '../messages/result.js';
import { button, buttonRows } from '../parts/components.js';
import { titleOf } from '../parts/names.js';
import { lines } from '../parts/text.js';
import type { Channels, Dm } from '../transport/channels.js';
import { hasCode, isPassing } from '../transport/failures.js';
import type { Lanes, Surface } from '../transport/lanes.js';
import { type PrivatePost, privately } from '../transport/post.js';
import type { Shown } from '../transport/shown.js';
import { boardStateOf, carriedOver, isSamePosition } from './activity.js';
import { tell } from './answers.js';
import type { Context } from './context.js';

/** The refusals which mean that someone cannot be sent a DM. */
const REFUSED = [
  Code.CannotSendMessagesToThisUser,
  Code.CannotSendMessagesToThisUserDueToHavingNoMutualGuilds,
  Code.UnknownUser,
  Code.UnknownMember,
];

/** A captain's DM board as it should be now, and the `old` one that is stored. */
interface Drawn {
  readonly match: MatchHandle;
  readonly t: Words;
  readonly old: StoredDmBoard | null;
  readonly activity: Activity;
  readonly post: PrivatePost;
}

class OpeningTooFast extends Error {
  override name = 'OpeningTooFast';
}

/** Keeps a board current in the DMs of each captain who asked, one for each match. No match waits for a DM. */
export class DmBoards {
  #openAgainAt = 0;

  constructor(
    private readonly service: Service,
    private readonly channels: Channels,
    private readonly lanes: Lanes,
    private readonly shown: Shown,
    private readonly tasks: Tasks,
  ) {}

  /** Updates a match's DM boards. A captain whom `alert` names gets a new one, since an edit notifies nobody. */
  follow(match: MatchHandle, alert: Alert | null): void {
    this.tasks.start('update a DM', async () => {
      const chores = await this.owe(match, alert, 0);
      await Promise.all(
        chores.map((chore) => doChore(this.service, chore, 0, () => this.update(chore.subject))),
      );
    });
  }

  /** Stores the same updates as chores, which the scheduler does after `wait` if this process has died. */
  async owe(match: MatchHandle, alert: Alert | null, wait = CHORE_RETRY): Promise<Chore[]> {
    const chores = (isAlone(match) ? [] : SEATS).flatMap((seat) => {
      const id = userAt(match, seat);
      if (id === null || match.captains[seat].dm !== 'on') return [];
      // The channel pings nobody about a declined challenge, but its challenger may read only their DMs.
      const wasDeclined = seat === match.host && match.spectate().ending?.reason === 'declined';
      const reason =
        alert && (wasDeclined || alert.waits.some((each) => each.seat === seat)) ? alert.reason : '';
      // The subject is stored, so later releases must be able to read it.
      return { kind: 'dm', subject: [match.id, id, reason].join(' ') };
    });
    const guildId = match.venue.kind === 'server' ? match.venue.guildId : null;
    for (const chore of chores) await addChore(this.service, chore, guildId, after(this.service.now(), wait));
    return chores;
  }

  /** Updates the DM that a chore's subject names. After a temporary failure, it returns when to try again. */
  async update(subject: string): Promise<Date | null> {
    const [matchId = '', captainId = '', reason] = subject.split(' ');
    try {
      await this.#writeInTurn(matchId, captainId, REASONS.find((each) => each === reason) ?? null);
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
  async answer(context: Context, loaded: MatchHandle, activity: Activity): Promise<boolean> {
    const { captain, caller, place, reply } = context;
    const { channelId } = place.venue;
    if (captain.dm !== 'on' || !place.isBotDm || isAlone(loaded) || isHeldIn(loaded, channelId)) return false;
    let isAnswered = true;
    await this.lanes.answer(reply, this.#surface(loaded.id, caller.id), async () => {
      const drawn = await this.#draw(loaded.id, caller.id, activity);
      const messageId =
        drawn && ((await reply.keep(drawn.post))?.id ?? (await this.#postBelow(context, drawn)));
      isAnswered = Boolean(messageId);
      if (!drawn || !messageId) return;
      const { old, match, t } = drawn;
      const board = { matchId: loaded.id, captainId: caller.id, channelId, messageId };
      await noteDmBoard(this.service, board, { ...drawn.activity, alerted: null });
      if (old && old.messageId !== messageId)
        this.tasks.start('delete a DM', () => this.channels.delete(old));
      if (!reply.answered) await reply.show(privately({ content: titleOf(t, match) }));
    });
    return isAnswered;
  }

  /** Sends a board as the bot, where the answer itself could only be ephemeral. Null if that fails. */
  async #postBelow({ caller, interaction }: Context, { match, old, post }: Drawn): Promise<string | null> {
    try {
      const dm = old ? { dmChannelId: old.channelId } : await this.#open(caller.id);
      return await this.channels.postDm(dm, post, interaction.id);
    } catch (err) {
      this.service.log.warn({ err, matchId: match.id }, 'could not send a DM');
      return null;
    }
  }

  /** Sends the first DMs of a captain who has just opted in. If their DMs are closed, it says so and returns false. */
  async begin(context: Context): Promise<boolean> {
    const { caller, interaction, t } = context;
    const matches = (await listMatchesOf(this.service, caller.id)).filter(
      (match) => !isAlone(match) && match.phase !== 'challenge',
    );
    try {
      for (const { id } of matches) await this.#writeInTurn(id, caller.id, null);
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
    const post = retired(t);
    for (const { matchId, channelId, messageId } of await dropDmBoards(this.service, caller.id)) {
      const { key } = this.#surface(matchId, caller.id);
      this.lanes.start(key, () => this.channels.editDm({ dmChannelId: channelId }, messageId, post));
    }
  }

  async #explain(context: Context): Promise<void> {
    await stopDms(this.service, context.caller.id, 'off');
    await tell(context, context.t('dm.closed'), buttonRows(button(context.t, 'dm')));
  }

  #surface(matchId: string, captainId: string): Surface {
    return { key: `dm ${matchId} ${captainId}`, redraw: () => this.#write(matchId, captainId, null) };
  }

  #writeInTurn(matchId: string, captainId: string, reason: Reason | null): Promise<void> {
    return this.lanes.run(this.#surface(matchId, captainId).key, () =>
      this.#write(matchId, captainId, reason),
    );
  }

  /** Draws a captain's board as the match is now. With no `activity`, it carries on from the stored one. */
  async #draw(matchId: string, captainId: string, activity?: Activity): Promise<Drawn | null> {
    const match = await findMatch(this.service, matchId);
    const view = match?.seenBy({ id: captainId });
    if (!match || !view || match.captains[view.viewer].dm !== 'on') return null;
    const { language, locale } = match.captains[view.viewer];
    const t = wordsIn(language ?? locale);
    const old = await findDmBoard(this.service, matchId, captainId);
    const before = activity ?? old?.state ?? { board: boardStateOf(match, view) };
    const now = carriedOver(t, match, view, captainId, before);
    const onUnanswered = (): void => this.lanes.owe(this.#surface(matchId, captainId));
    return { match, t, old, activity: now, post: { ...dmBoard(t, match, view, now), onUnanswered } };
  }

  async #write(matchId: string, captainId: string, reason: Reason | null): Promise<void> {
    const drawn = await this.#draw(matchId, captainId);
    if (!drawn) return;
    const { match, t, old, activity, post } = drawn;
    const alerted = stillAlerted(old?.state, activity.board);
    const isStillDue = match.phase !== 'battle' || userAt(match, match.turn) === captainId;
    const alerts = reason !== null && reason !== alerted && isStillDue;
    const isWorthStarting = match.phase !== 'over' && match.phase !== 'challenge';
    if (!alerts && (old ? this.shown.has(old.messageId, post) : !isWorthStarting)) return;

    const dm = old ? { dmChannelId: old.channelId } : await this.#open(captainId);
    if (isHeldIn(match, dm.dmChannelId)) return;
    const state = { ...activity, alerted: alerts ? reason : alerted };
    const edited = old && !alerts && (await this.channels.editDm(dm, old.messageId, post));
    const purpose = JSON.stringify([matchId, state, old?.messageId]);
    const messageId = edited
      ? old.messageId
      : await this.channels.postDm(dm, { ...post, ping: alerts ? [captainId] : [] }, purpose);
    const board = { matchId, captainId, channelId: dm.dmChannelId, messageId };
    // The captain may have turned DMs off, or asked to be forgotten, while this one was on its way.
    if (!(await noteDmBoard(this.service, board, state)))
      await this.channels.editDm(dm, messageId, retired(t));
    if (old && !edited) await this.channels.delete(old);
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

/** What a DM has alerted its captain to, if that still stands. A turn that gets more time gets a second reminder. */
function stillAlerted(state: DmState | null | undefined, board: BoardState): Reason | null {
  if (!state || !isSamePosition(state.board, board)) return null;
  return state.alerted === 'reminder' && state.board.deadline !== board.deadline ? null : state.alerted;
}

function retired(t: Words): PrivatePost {
  return privately({ content: t('dm.retired') });
}

function dmBoard(t: Words, match: MatchHandle, view: View<Seat>, activity: Activity): PrivatePost {
  if (view.phase === 'challenge' && view.viewer !== match.host) return privately(invitation(t, match));
  if (view.ending && view.grids[view.viewer].vessels.length === 0)
    return privately({
      content: resultLines(t, match, view.ending),
      rows: match.inTournament ? afterwards(t, match) : [],
    });
  const pictures = !match.captains[view.viewer].text;
  const { offersStart } = activity.board;
  const board = privateBoard(match, view, { ...activity, t, pictures, offersDm: false, offersStart });
  const reminds = view.phase === 'battle' && view.turn === view.viewer && match.clock.reminded;
  return reminds ? { ...board, content: lines(t('dm.reminder'), board.content) } : board;
}

import { RESTJSONErrorCodes as Code } from 'discord.js';
import { type Captain, findDmBoard, noteDmBoard, type Roster, stopDms } from '../service/captains.js';
import { findTable } from '../service/lookup.js';
import type { Service } from '../service/service.js';
import { isHunt, type Table } from '../service/table.js';
import { MINUTE } from '../service/timing.js';
import type { Call } from './call.js';
import { Lanes } from './lanes.js';
import { ownBoard } from './messages/own-board.js';
import type { Tasks } from './tasks.js';
import { hasCode } from './transport/api.js';
import type { Channels } from './transport/channels.js';
import { PREFERENCES } from './words/settings.js';

const REFUSED = [
  Code.CannotSendMessagesToThisUser,
  Code.CannotSendMessagesToThisUserDueToHavingNoMutualGuilds,
  Code.UnknownUser,
  Code.UnknownMember,
];

/** Keeps one DM current for each match of each captain who asked. No match ever waits on one. */
export class DmBoards {
  readonly #lanes = new Lanes();
  #openAgainAt = 0;

  constructor(
    private readonly service: Service,
    private readonly channels: Channels,
    private readonly tasks: Tasks,
  ) {}

  /** `call` is the chance to tell its caller, once, that their DMs turned out to be closed. */
  refresh(table: Table, roster: Roster, call?: Call): void {
    for (const id of table.captains) {
      if (id === null) continue;
      const captain = roster(id);
      if (captain.dm === 'on')
        this.tasks.start('update a DM', () => this.#unlessClosed(id, this.#update(table, id, captain)));
      if (captain.dm === 'closed' && id === call?.caller.id)
        this.tasks.start('explain closed DMs', () => this.#explain(call));
    }
  }

  /** Sends the first DMs of a captain who has just opted in. False, once explained, if they are closed. */
  async begin(call: Call, captain: Captain, tables: readonly Table[]): Promise<boolean> {
    const { id } = call.caller;
    const send = async (): Promise<void> => {
      for (const table of tables.filter(hasGrid)) await this.#update(table, id, captain);
      const channelId = tables.some(hasGrid) ? null : await this.#open(id);
      if (channelId)
        await this.channels.post(channelId, { content: PREFERENCES.hello }, `hello${call.interaction.id}`);
    };
    const open = await this.#unlessClosed(id, send());
    if (!open) await this.#explain(call);
    return open;
  }

  async #explain({ reply, caller }: Call): Promise<void> {
    await stopDms(this.service, caller.id, 'off');
    await reply.whisper({ content: PREFERENCES.dmsClosed });
  }

  async #unlessClosed(captainId: string, sending: Promise<void>): Promise<boolean> {
    try {
      await sending;
    } catch (err) {
      if (hasCode(err, ...REFUSED)) {
        await stopDms(this.service, captainId, 'closed');
        return false;
      }
      this.service.log.warn({ err }, 'could not send a DM');
    }
    return true;
  }

  async #update({ id: matchId }: Table, captainId: string, { text }: Captain): Promise<void> {
    await this.#lanes.run(`${matchId}:${captainId}`, async () => {
      // Loaded afresh, so that whichever update runs last shows the latest state.
      const table = await findTable(this.service, matchId);
      const view = table?.seenBy(captainId);
      if (!table || !view || !hasGrid(table)) return;
      const old = await findDmBoard(this.service, matchId, captainId);
      if (!old && table.phase === 'over') return;
      const post = await ownBoard(table, view, { pictures: !text });
      if (old && (await this.channels.edit(old, post))) return;
      const channelId = old?.channelId ?? (await this.#open(captainId));
      if (!channelId) return;
      const messageId = await this.channels.post(
        channelId,
        post,
        `${matchId}${view.viewer}d${table.revision}`,
      );
      await noteDmBoard(this.service, { matchId, captainId, channelId, messageId, shows: '' });
    });
  }

  /** Null while backing off: the next move tries again. */
  async #open(userId: string): Promise<string | null> {
    const now = this.service.now().getTime();
    if (now < this.#openAgainAt) return null;
    try {
      return await this.channels.openDm(userId);
    } catch (error) {
      if (!hasCode(error, Code.OpeningDirectMessagesTooFast)) throw error;
      this.#openAgainAt = now + MINUTE;
      return null;
    }
  }
}

function hasGrid(table: Table): boolean {
  return !isHunt(table) && table.phase !== 'challenge';
}

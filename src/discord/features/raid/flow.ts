import { drawOwnWaters } from '../../../render/index.js';
import { botCanPost, type MatchHandle } from '../../../service/handle.js';
import { noteAiming } from '../../../service/matches/crew.js';
import { endRaid, raidAfter } from '../../../service/matches/raids.js';
import { conclude, officialOf } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import { answerChange, isOnBoard } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { raidHere } from '../../answering/raiding.js';
import { showBoard } from '../../answering/show.js';
import { boardInWords } from '../../messages/reports.js';
import { button, buttonRows, Danger } from '../../parts/components.js';
import { captionOf } from '../../parts/names.js';
import { canAttach } from '../../parts/permissions.js';
import { drawing, pictured } from '../../parts/pictured.js';
import { lines } from '../../parts/text.js';
import { privately } from '../../transport/post.js';

export const presses: Presses = {
  inMatch: {
    takeAim,
    ourFleet,
    async endRaid(context, raid): Promise<void> {
      const ended = await endRaid(context.service, officialOf(context), raid);
      await answerChange(context, ended, 'board', () => conclude(context, context.t('admin.ended')));
    },
  },
  onResult: { raidAgain: (context, raid) => raidHere(context, raidAfter(raid)) },
};

async function takeAim(context: Context, raid: MatchHandle): Promise<void> {
  const { service, caller, reply } = context;
  noteAiming(service, raid.id, caller.id);
  // Whoever fired last may now have to leave the next turn to this gunner, which their board must say.
  const last = raid.gunners.at(-1)?.captainId;
  if (last && last !== caller.id) context.privateBoards.follow(raid.id, last);
  // Where the bot can only answer, this press's token is what edits the public board for the next 15 minutes.
  if (!botCanPost(raid.venue) && isOnBoard(context, raid)) await reply.acknowledge();
  await showBoard(context, raid);
}

async function ourFleet(context: Context, raid: MatchHandle): Promise<void> {
  const { caller, captain, interaction, reply, t } = context;
  const view = raid.seenBy(caller);
  if (!view || view.ending) return showBoard(context, raid);
  const title = t('raid.ourFleet', { count: view.grids[view.viewer].afloat });
  const picture =
    canAttach(interaction) && !captain.text && drawing('board.png', drawOwnWaters, view, captionOf(t, raid));
  const board = pictured(picture, title, () => lines(title, boardInWords(t, raid, view).fleets));
  await reply.show(
    privately({ ...board, rows: buttonRows(button(t, 'takeAim', [raid.id], { style: Danger })) }),
  );
}

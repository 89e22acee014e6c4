import type { MatchHandle } from '../../service/handle.js';
import { findMatch } from '../../service/matches/lookup.js';
import { mayEndRaid, type RaidWish, startRaid } from '../../service/matches/raids.js';
import { crewRows } from '../messages/raid.js';
import { button } from '../parts/components.js';
import { linkTo, titleOf } from '../parts/names.js';
import { dotted } from '../parts/text.js';
import { confirm, leadTo, officialOf, refuse, tell } from './answers.js';
import { answerOpening } from './challenging.js';
import { announceStalled } from './changes.js';
import type { Context } from './context.js';
import { settingHere } from './setting.js';
import { showBoard } from './show.js';

/**
 * Starts a raid in the caller's channel, or leads them to the raid that is already running there. The link
 * replaces a pressed private message only if `inPlace`, since a private board belongs to its lane.
 */
export async function raidHere(context: Context, wish: RaidWish, inPlace = false): Promise<void> {
  const { service, caller, t } = context;
  const lead = (raid: MatchHandle, text = titleOf(t, raid)): Promise<void> => {
    if (raid.alone) return showBoard(context, raid);
    return inPlace
      ? leadTo(context, raid, crewRows(t, raid), text)
      : tell(context, dotted(text, linkTo(raid)), crewRows(t, raid));
  };
  const setting = await settingHere(context);
  if (!setting) return;
  const started = await startRaid(service, caller, setting, wish);
  if (started.ok || started.refusal.code !== 'raid-running') {
    const receipt = context.reply.pressed?.kind === 'ephemeral' ? lead : undefined;
    return answerOpening(context, { ...setting, lacksThreads: false }, started, receipt);
  }
  const running = await findMatch(service, started.refusal.matchId);
  if (!running) return refuse(context, { code: 'no-such-match' });
  await lead(running, t('refusal.raid-running'));
  await announceStalled(context, running, 'aside');
}

/** Nobody can resign for a crew, so leaving a raid means ending it, which few may do. */
export async function askToEndRaid(context: Context, raid: MatchHandle, inPlace: boolean): Promise<void> {
  const { service, t } = context;
  if (raid.phase === 'over') return refuse(context, { code: 'match-over' });
  if (!(await mayEndRaid(service, officialOf(context), raid)))
    return refuse(context, { code: 'not-raid-starter' });
  await confirm(context, t('raid.askEnd'), [button(t, 'endRaid', [raid.id])], { inPlace });
}

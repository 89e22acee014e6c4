import { ok } from '../../../game/result.js';
import { DUEL_MODES, type DuelMode } from '../../../game/rules.js';
import { setPreferences } from '../../../service/captains.js';
import { settingsAt } from '../../../service/guilds.js';
import { challenge } from '../../../service/matches/challenges.js';
import {
  DEFAULT_OPTIONS,
  findOpponent,
  suggestedMode,
  suitedLevel,
} from '../../../service/matches/matchmaking.js';
import { RAID_MODES, USUAL_RAID } from '../../../service/matches/raids.js';
import { isSubscribed, setSubscription } from '../../../service/subscriptions.js';
import { conclude, inServer, leadTo, refuse, tell } from '../../answering/answers.js';
import type { Args, Presses } from '../../answering/buttons.js';
import { answerOpening, issueChallenge, openHere } from '../../answering/challenging.js';
import { answerChange } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { raidHere } from '../../answering/raiding.js';
import { obstacleHere, settingHere } from '../../answering/setting.js';
import { sightOf } from '../../answering/visibility.js';
import { placingButtons } from '../../messages/card.js';
import { buttonRows } from '../../parts/components.js';
import { linkTo } from '../../parts/names.js';
import type { PrivatePost } from '../../transport/post.js';
import { mentionSubscribers } from './notify.js';
import { playPanel } from './panel.js';

export const presses: Presses = {
  other: {
    play: openPanel,
    playMode: withMode(chooseMode),
    playPerson: withMode(challengePicked),
    playFind: withMode(playAnyone),
    playComputer: withMode(playComputer),
    playRaid: withMode((context, mode) =>
      raidHere(context, { ...USUAL_RAID, ...(RAID_MODES.includes(mode) && { mode }) }, true),
    ),
    playNotify: withMode(setNotify),
  },
};

function withMode(
  run: (context: Context, mode: DuelMode, args: Args) => Promise<void>,
): (context: Context, args: Args) => Promise<void> {
  return (context, [name, ...args]) => {
    const mode = DUEL_MODES.find((each) => each === name);
    return mode ? run(context, mode, args) : tell(context, context.t('notice.unknown'));
  };
}

export async function openPanel(context: Context): Promise<void> {
  const { service, captain, place, reply } = context;
  await reply.whisper(await panelHere(context, await suggestedMode(service, captain, place.venue)));
}

async function panelHere(context: Context, mode: DuelMode): Promise<PrivatePost> {
  const { service, caller, place, t } = context;
  const { venue } = place;
  const canMention = venue.kind === 'server' && venue.reach !== 'commands';
  return playPanel(t, {
    mode,
    obstacle: obstacleHere(context, await settingsAt(service, venue)),
    hasCompany: !place.isBotDm,
    hasDaily: venue.kind === 'server',
    isSubscribed: canMention ? await isSubscribed(service, venue.guildId, caller.id) : null,
  });
}

async function chooseMode(context: Context, mode: DuelMode): Promise<void> {
  await setPreferences(context.service, context.caller, { mode });
  await context.reply.show(await panelHere(context, mode));
}

/** A button posted by 1.2.0 does not say which way it switches, so it only brings its panel up to date. */
function setNotify(context: Context, mode: DuelMode, [wanted]: Args): Promise<void> {
  return inServer(context, async ({ guildId }) => {
    if (wanted) await setSubscription(context.service, guildId, context.caller, wanted === 'on');
    await context.reply.show(await panelHere(context, mode));
  });
}

function challengePicked(context: Context, mode: DuelMode): Promise<void> {
  const { interaction, t } = context;
  if (!interaction.isUserSelectMenu()) return tell(context, t('notice.unknown'));
  const [id = ''] = interaction.values;
  const picked = { user: interaction.users.get(id) ?? null, member: interaction.members.get(id) ?? null };
  return issueChallenge(context, picked, { ...DEFAULT_OPTIONS, mode }, (match) => leadTo(context, match));
}

async function playComputer(context: Context, mode: DuelMode): Promise<void> {
  const { service, caller } = context;
  const level = await suitedLevel(service, caller.id);
  const wish = { ...DEFAULT_OPTIONS, mode, level, opponent: 'computer' } as const;
  await openHere(context, (setting) => challenge(service, caller, { ...setting, alone: true }, wish));
}

async function playAnyone(context: Context, mode: DuelMode): Promise<void> {
  const { service, caller, t } = context;
  const setting = await settingHere(context);
  if (!setting) return;
  const sees = (channelId: string): boolean => sightOf(context, channelId) === 'open';
  const found = await findOpponent(service, caller, setting, mode, sees);
  if (!found.ok) return refuse(context, found.refusal);
  const { how, match } = found.value;
  if (how === 'waiting') return conclude(context, t('play.waiting', { link: linkTo(match) }));
  if (how === 'accepted') {
    // The card of an accepted challenge may be far up the channel, so its buttons are repeated here.
    const rows = buttonRows(...placingButtons(t, match.id));
    return void (await answerChange(context, ok(match), 'board', () => leadTo(context, match, rows)));
  }
  await answerOpening(context, setting, ok(match), () => leadTo(context, match));
  await mentionSubscribers(context, match.id);
}

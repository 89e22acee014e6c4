import { ChannelType } from 'discord.js';
import { ok } from '../../../game/result.js';
import { DUEL_MODES, type DuelMode } from '../../../game/rules.js';
import { setPreferences } from '../../../service/captains.js';
import { settingsAt } from '../../../service/guilds.js';
import { botCanPost } from '../../../service/handle.js';
import { challenge } from '../../../service/matches/challenges.js';
import {
  challengesFor,
  DEFAULT_OPTIONS,
  findOpponent,
  suggestedMode,
  suitedLevel,
} from '../../../service/matches/matchmaking.js';
import { matchesAwaiting } from '../../../service/matches/meant.js';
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
import { linkTo, titleOf } from '../../parts/names.js';
import { dotted } from '../../parts/text.js';
import type { PrivatePost } from '../../transport/post.js';
import { OWN, otherTerms, playPanel } from './panel.js';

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
    awaiting: await matchesAwaiting(service, caller.id, place),
    callerId: caller.id,
    challenges: await challengesFor(service, caller.id, venue, seesFor(context)),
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

function seesFor(context: Context): (channelId: string) => boolean {
  return (channelId) => sightOf(context, channelId) === 'open';
}

async function playAnyone(context: Context, mode: DuelMode, [whose]: Args): Promise<void> {
  const { service, caller, interaction, reply, t } = context;
  const setting = await settingHere(context);
  if (!setting) return;
  // A mention adds its member to a private thread, and a channel that is not cached could be one.
  const { channel } = interaction;
  const calls = botCanPost(setting.venue) && channel !== null && channel.type !== ChannelType.PrivateThread;
  const search = { mode, sees: seesFor(context), insists: whose === OWN, calls };
  const found = await findOpponent(service, caller, setting, search);
  if (!found.ok) return refuse(context, found.refusal);
  const { how, match } = found.value;
  switch (how) {
    case 'waiting':
      return conclude(context, t('play.waiting', { link: linkTo(match) }));
    case 'offered':
      return void (await reply.show(otherTerms(t, match, mode)));
    case 'opened':
      return answerOpening(context, setting, ok(match), () => leadTo(context, match));
    case 'accepted': {
      // The card may be far up the channel, so its buttons are repeated here, and so is a pace that the caller did not choose.
      const rows = buttonRows(...placingButtons(t, match.id));
      const { pace } = match.settings;
      const text = dotted(titleOf(t, match), pace && t(`pace.${pace}`));
      await answerChange(context, ok(match), 'board', () => leadTo(context, match, rows, text));
    }
  }
}

import { channelMention } from '@discordjs/builders';
import type { ChatInputCommandInteraction, User, UserContextMenuCommandInteraction } from 'discord.js';
import type { DuelMode } from '../../../game/rules.js';
import { settingsAt } from '../../../service/guilds.js';
import { botCanPost, channelOf, type MatchHandle } from '../../../service/handle.js';
import { accept, challenge, decline, type Wish } from '../../../service/matches/challenges.js';
import { resign } from '../../../service/matches/moves.js';
import { rematch } from '../../../service/matches/rematch.js';
import type { Changed } from '../../../service/refusal.js';
import { tell } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import { answerChange } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { homeInsteadOf } from '../../answering/home.js';
import { type LocalSetting, settingHere } from '../../answering/setting.js';
import { showBoard } from '../../answering/show.js';
import { isShutOut } from '../../answering/visibility.js';
import { escaped, linkTo, personName } from '../../parts/names.js';
import { canAttach, missingForThreads, permissionNames } from '../../parts/permissions.js';
import { personOf } from '../../parts/place.js';

export const presses: Presses = {
  inMatch: {
    accept: acceptChallenge,
    async decline(context, match): Promise<void> {
      await answerChange(context, await decline(context.service, context.caller, match), 'board');
    },
  },
  onResult: { rematch: offerRematch },
};

/**
 * Challenges `user`, or anyone if that is null. `option` is the name of the command option that holds the
 * user.
 */
export async function issueChallenge(
  context: Context<ChatInputCommandInteraction | UserContextMenuCommandInteraction>,
  { user, option }: { user: User | null; option: string },
  wish: Omit<Wish, 'opponent' | 'mode'> & { mode: DuelMode | null },
): Promise<void> {
  const { interaction, client, place, service, caller, t } = context;
  const isMe = user ? [interaction.applicationId, client.user?.id].includes(user.id) : place.isBotDm;
  const person = user && !isMe ? personOf(user) : null;
  if (person) {
    const name = escaped(personName(t, person.name));
    if (user?.bot) return tell(context, t('challenge.noBots'));
    if (place.isBotDm && person.id !== caller.id) return tell(context, t('challenge.notHere', { name }));
    if (place.venue.kind === 'server' && !interaction.options.getMember(option))
      return tell(context, t('challenge.hasLeft', { name }));
    if (isShutOut(interaction, option)) return tell(context, t('challenge.cannotSee', { name }));
  }
  await openHere(context, (setting) =>
    challenge(service, caller, setting, {
      ...wish,
      mode: wish.mode ?? setting.mode,
      opponent: isMe ? 'computer' : person,
    }),
  );
}

async function openHere(context: Context, open: (setting: LocalSetting) => Promise<Changed>): Promise<void> {
  const { interaction, service, caller, t } = context;
  const setting = await settingHere(context);
  if (!setting) return;
  const opened = await open(setting);
  const announced = await answerChange(context, opened, 'aside');
  if (!opened.ok) return;
  // Discord showed the card only to the caller. Nobody could accept it, so the challenge is withdrawn.
  if (announced === 'private')
    return void (await resign(service, { ...caller, requestId: null }, opened.value));
  if (!canAttach(interaction))
    await tell(context, t('challenge.noPictures', { permissions: permissionNames(t, ['AttachFiles']) }));
  if (setting.lacksThreads) {
    await tell(
      context,
      t('challenge.noThreads', { permissions: permissionNames(t, missingForThreads(interaction)) }),
    );
  }
}

async function acceptChallenge(context: Context, match: MatchHandle): Promise<void> {
  const accepted = await accept(context.service, context.caller, match);
  await answerChange(context, accepted, 'board', (placing) => showBoard(context, placing));
}

/**
 * Offers a rematch here or, if the button was pressed in a DM or the match's own thread, in the match's
 * original channel.
 */
async function offerRematch(context: Context, match: MatchHandle): Promise<void> {
  const { client, service, caller, place, t } = context;
  const { venue, settings } = match;
  const here = place.venue.channelId;
  const isAway = place.isBotDm || (here === channelOf(match) && settings.reports === 'thread');
  if (!isAway || venue.kind === 'web' || venue.channelId === here) {
    return openHere(context, (setting) => rematch(service, caller, setting, match));
  }
  if (!botCanPost(venue)) return tell(context, t('challenge.rematchThere', { link: linkTo(match) }));
  const guild = venue.kind === 'server' ? client.guilds.cache.get(venue.guildId) : null;
  const home = homeInsteadOf(venue.channelId, guild, await settingsAt(service, venue));
  if (home) return tell(context, t('home.elsewhere', { channel: channelMention(home) }));
  const setting = { venue, reports: settings.reports, language: settings.language };
  await answerChange(context, await rematch(service, caller, setting, match), 'aside');
}

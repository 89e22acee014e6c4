import type { User } from 'discord.js';
import type { DuelMode } from '../../game/rules.js';
import { other } from '../../game/seat.js';
import { defaultMode } from '../../service/guilds.js';
import type { MatchHandle } from '../../service/handle.js';
import { challenge, type Wish } from '../../service/matches/challenges.js';
import { resign } from '../../service/matches/moves.js';
import type { Changed } from '../../service/refusal.js';
import { escapedName, nameOf } from '../parts/names.js';
import { canAttach, missingForThreads, permissionNames } from '../parts/permissions.js';
import { personOf } from '../parts/place.js';
import { tell } from './answers.js';
import { answerChange, type Receipt } from './changes.js';
import type { Context } from './context.js';
import { type LocalSetting, settingHere } from './setting.js';
import { isShutOut, type PickedMember } from './visibility.js';

/** Challenges `user`, or anyone if that is null. `member` is that user in this server, if they are in it. */
export async function issueChallenge(
  context: Context,
  { user, member }: { user: User | null; member: PickedMember | null },
  wish: Omit<Wish, 'opponent' | 'mode'> & { mode: DuelMode | null },
  receipt?: Receipt,
): Promise<void> {
  const { interaction, client, place, service, caller, t } = context;
  const isMe = user ? [interaction.applicationId, client.user?.id].includes(user.id) : place.isBotDm;
  const person = user && !isMe ? personOf(user, interaction.guildId, member) : null;
  if (person) {
    const name = escapedName(t, person);
    if (user?.bot) return tell(context, t('challenge.noBots'));
    if (place.isBotDm && person.id !== caller.id) return tell(context, t('challenge.notHere', { name }));
    if (place.venue.kind === 'server' && !member) return tell(context, t('challenge.hasLeft', { name }));
    if (isShutOut(interaction, member)) return tell(context, t('challenge.cannotSee', { name }));
  }
  const opponent = isMe ? 'computer' : person;
  const open = (setting: LocalSetting): Promise<Changed> =>
    challenge(service, caller, setting, { ...wish, mode: wish.mode ?? defaultMode(setting), opponent });
  await openHere(context, open, receipt);
}

/** Opens a match in the caller's channel and announces it, or tells the caller why none can begin there. */
export async function openHere(
  context: Context,
  open: (setting: LocalSetting) => Promise<Changed>,
  receipt?: Receipt,
): Promise<void> {
  const setting = await settingHere(context);
  if (setting) await answerOpening(context, setting, await open(setting), receipt);
}

/** Announces a new match, and tells its challenger if it must do without a ping, pictures or a thread. */
export async function answerOpening(
  context: Context,
  setting: LocalSetting,
  opened: Changed,
  receipt?: Receipt,
): Promise<void> {
  const { interaction, service, caller, t } = context;
  const announced = await answerChange(context, opened, 'aside', receipt);
  if (!opened.ok) return;
  // Discord showed the card only to the caller. Nobody could accept it, so the challenge is withdrawn.
  if (announced === 'private')
    return void (await resign(service, { ...caller, requestId: null }, opened.value));
  await tellIfQuiet(context, opened.value);
  if (!canAttach(interaction))
    await tell(context, t('challenge.noPictures', { permissions: permissionNames(t, ['AttachFiles']) }));
  if (setting.lacksThreads && !opened.value.alone) {
    const permissions = permissionNames(t, missingForThreads(interaction));
    await tell(context, t('challenge.noThreads', { permissions }));
  }
}

/** Tells a challenger that their challenge pinged nobody, since they would otherwise wait for an answer. */
export async function tellIfQuiet(context: Context, match: MatchHandle): Promise<void> {
  const { t } = context;
  if (match.phase === 'challenge' && match.settings.quiet)
    await tell(context, t('challenge.quiet', { name: nameOf(t, match, other(match.host)) }));
}

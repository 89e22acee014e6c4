import { wordsIn } from '../../../locales/words.js';
import { setPreferences, stopDms } from '../../../service/captains.js';
import { findMatch } from '../../../service/matches/lookup.js';
import { forget } from '../../../service/people/leaving.js';
import type { Preferences } from '../../../service/service.js';
import { conclude, confirm, tell } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import { showEnding } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { resumeBoard } from '../../answering/show.js';
import { button, buttonRows } from '../../parts/components.js';
import { describeLanguage } from '../../parts/names.js';
import { lines } from '../../parts/text.js';
import { privately } from '../../transport/post.js';

export const presses: Presses = {
  other: {
    // Only the button on a private board names a match.
    async dm(context, [matchId]): Promise<void> {
      const match = matchId && (await findMatch(context.service, matchId));
      if (match) await resumeBoard(context, match);
      if (!(await save(context, { dm: 'on' }))) return;
      const { t, reply } = context;
      await reply.whisper(privately({ content: t('dm.on'), rows: buttonRows(button(t, 'noDm')) }));
    },
    noDm: (context) => toggle(context, { dm: 'off' }, context.t('dm.off')),
    text: (context) => toggle(context, { text: true }, context.t('preferences.textOn')),
    pictures: (context) => toggle(context, { text: false }, context.t('preferences.textOff')),
    forget: forgetCaller,
  },
};

/**
 * Saves the caller's preferences. If they asked for DMs but have them closed, it tells them and returns null.
 */
async function save(context: Context, change: Partial<Preferences>): Promise<Preferences | null> {
  const { service, caller, dms } = context;
  const captain = await setPreferences(service, caller, change);
  if (change.dm === 'off') await dms.retire(context);
  return change.dm !== 'on' || (await dms.begin(context)) ? captain : null;
}

async function toggle(context: Context, change: Partial<Preferences>, notice: string): Promise<void> {
  await save(context, change);
  await conclude(context, notice);
}

export async function changePreferences(context: Context, change: Partial<Preferences>): Promise<void> {
  const saved = await save(context, change);
  if (!saved) return;
  const t = wordsIn(saved.language ?? context.interaction.locale);
  const state = (isOn: boolean): { state: string } => ({ state: t(isOn ? 'state.on' : 'state.off') });
  const current = lines(
    t('preferences.title'),
    t('preferences.dm', state(saved.dm === 'on')),
    t('preferences.pings', state(saved.pings)),
    t('preferences.text', state(saved.text)),
    t('preferences.language', { language: describeLanguage(t, saved.language) }),
  );
  await tell(context, current);
}

export function confirmForgetting(context: Context): Promise<void> {
  return confirm(context, context.t('forget.question'), [button(context.t, 'forget')]);
}

async function forgetCaller(context: Context): Promise<void> {
  const { service, caller, dms, t } = context;
  await stopDms(service, caller.id, 'off');
  await dms.retire(context);
  await forget(service, caller, (ended) => showEnding(context, ended));
  await conclude(context, t('forget.done'));
}

import { forget, type Preferences, setPreferences } from '../../service/captains.js';
import { tablesOfCaptain } from '../../service/lookup.js';
import { isHunt } from '../../service/table.js';
import type { Call } from '../call.js';
import { customId } from '../custom-id.js';
import { lines } from '../messages/components.js';
import { LABELS } from '../words/labels.js';
import { FORGET, PREFERENCES } from '../words/settings.js';
import { confirm, tellCaller } from './answers.js';

export async function changePreferences(call: Call, change: Partial<Preferences>): Promise<void> {
  const { service, caller, dms } = call;
  const captain = await setPreferences(service, caller, change);
  if (change.dm === 'on' && !(await dms.begin(call, captain, await tablesOfCaptain(service, caller.id))))
    return;
  await tellCaller(call, call.reply.pressed ? PREFERENCES.dmsOn : lines(...PREFERENCES.current(captain)));
}

export function confirmForgetting(call: Call): Promise<void> {
  return confirm(call, FORGET.confirm, { id: customId('forget'), label: LABELS.forget });
}

export async function forgetCaller({ service, caller, announcer, reply }: Call): Promise<void> {
  await forget(service, caller, (ended) =>
    Promise.all(ended.filter((table) => !isHunt(table)).map((table) => announcer.tell(table))),
  );
  await reply.show({ content: FORGET.done });
}

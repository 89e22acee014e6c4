import { drawProfile } from '../../render/index.js';
import { pastFleets } from '../../service/history.js';
import { profileOf } from '../../service/profile.js';
import type { Call } from '../call.js';
import { lines } from '../messages/components.js';
import { CAPTION, upload } from '../messages/pictured.js';
import { canAttach } from '../permissions.js';
import { visible } from '../visibility.js';
import { profileLines } from '../words/profile.js';
import { inServer } from './answers.js';

const RECENT_SHOWN = 5;

/** Always private: which matches it lists, and whether it has the heat map, depend on who reads it. */
export function showProfile(call: Call, captainId: string): Promise<void> {
  return inServer(call, async ({ guildId }) => {
    const profile = await profileOf(call.service, guildId, captainId, call.caller.id);
    const recent = (await visible(call, profile.recent)).slice(0, RECENT_SHOWN);
    const content = lines(...profileLines(captainId, { ...profile, recent }));
    const fleets = captainId === call.caller.id ? await pastFleets(call.service, captainId) : [];
    const chart =
      canAttach(call.interaction) &&
      (await drawProfile(profile.ratings, fleets, CAPTION.names[0], CAPTION.t));
    const files = chart ? [upload(chart, 'profile.png')] : [];
    await call.reply.whisper({ content, files, plain: () => ({ content }) });
  });
}

import { drawProfile } from '../../render/index.js';
import { profileOf } from '../../service/profile.js';
import type { Call } from '../call.js';
import { lines } from '../messages/components.js';
import { upload } from '../messages/pictured.js';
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
    const charted = canAttach(call.interaction) && (profile.ratings.length > 0 || profile.heat !== null);
    const files = charted ? [upload(await drawProfile(profile.ratings, profile.heat), 'profile.png')] : [];
    await call.reply.whisper({ content, files, plain: () => ({ content }) });
  });
}

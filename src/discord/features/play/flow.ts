import { DUEL_MODES } from '../../../game/rules.js';
import type { Args, Presses } from '../../answering/buttons.js';
import { issueChallenge } from '../../answering/challenging.js';
import type { Context } from '../../answering/context.js';
import { button, buttonRows } from '../../parts/components.js';
import { privately } from '../../transport/post.js';

export const presses: Presses = { other: { play: openPanel, playComputer } };

export async function openPanel({ reply, t }: Context): Promise<void> {
  const rows = buttonRows(button(t, 'playComputer', ['arsenal']));
  await reply.whisper(privately({ content: t('play.title'), rows }));
}

function playComputer(context: Context, [name]: Args): Promise<void> {
  const mode = DUEL_MODES.find((each) => each === name) ?? null;
  return issueChallenge(
    context,
    { user: null, member: null },
    { mode, level: 'cadet', pace: null, strategy: null },
  );
}

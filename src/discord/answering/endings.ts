import { isHunt, type MatchHandle } from '../../service/handle.js';
import type { BotContext } from './context.js';

/** Shows an ending that no press on the match caused. A hunt has only its private board to show it on. */
export async function showEnding(
  { announcer, privateBoards }: BotContext,
  ended: MatchHandle,
): Promise<void> {
  if (isHunt(ended)) privateBoards.follow(ended.id);
  else await announcer.announce(ended);
}

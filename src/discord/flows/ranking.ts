import { z } from 'zod';
import { BOARDS, duelBoard, huntBoard, PERIODS } from '../../service/leaderboard.js';
import type { Call } from '../call.js';
import { leaderboardMessage } from '../messages/leaderboard.js';
import { inServer } from './answers.js';

const wanted = z.object({
  board: z.enum(BOARDS).catch('duels'),
  period: z.enum(PERIODS).catch('all'),
  page: z.coerce.number().int().catch(0),
});

/** The command answers the channel. Paging is private, so that each reader has their own page and rank. */
export function showLeaderboard(call: Call, args: readonly (string | null)[]): Promise<void> {
  const { service, caller, reply } = call;
  const { board, period, page } = wanted.parse({ board: args[0], period: args[1], page: args[2] });
  return inServer(call, async ({ guildId }) => {
    const query = { guildId, captainId: caller.id, page };
    const found = await (board === 'duels'
      ? duelBoard(service, query, period)
      : huntBoard(service, query, board));
    const post = leaderboardMessage(found, board, period);
    await (reply.pressed ? reply.show(post) : reply.say(post));
  });
}

import { z } from 'zod';
import { BOARDS, duelBoard, huntBoard, PERIODS } from '../../service/leaderboard.js';
import type { Call } from '../call.js';
import { leaderboardMessage } from '../messages/leaderboard.js';
import { NOTICES } from '../words/notices.js';
import { tellCaller } from './answers.js';

const wanted = z.object({
  board: z.enum(BOARDS).catch('duels'),
  period: z.enum(PERIODS).catch('all'),
  page: z.coerce.number().int().catch(0),
});

/** The command answers the channel. Paging is private, so that each reader has their own page and rank. */
export async function showLeaderboard(call: Call, args: readonly (string | null)[]): Promise<void> {
  const { service, caller, place, reply } = call;
  if (place.guildId === null) return tellCaller(call, NOTICES.serverOnly);
  const { board, period, page } = wanted.parse({ board: args[0], period: args[1], page: args[2] });
  const query = { guildId: place.guildId, captainId: caller.id, page };
  const found =
    board === 'duels' ? await duelBoard(service, query, period) : await huntBoard(service, query, board);
  const post = leaderboardMessage(found, board, period, caller.id);
  await (reply.pressed ? reply.show(post) : reply.say(post));
}

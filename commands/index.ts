import type { Command } from '../src/discord/call.js';
import { board } from './board.js';
import { challenge } from './challenge.js';
import { fire } from './fire.js';
import { help } from './help.js';
import { leaderboard } from './leaderboard.js';
import { place } from './place.js';
import { resign } from './resign.js';

export const commands: readonly Command[] = [challenge, place, fire, board, resign, leaderboard, help];
